"""A client without a screen, which saves documents and asks for offers."""

import threading

from predictor_app.editing.following import ModelFollower
from predictor_app.editing.learning import Learner
from predictor_app.editing.offers.buffer import Buffer


class Saver:
    """Its trainings wait until `train` is called."""

    def __init__(self, session, folder):
        self.folder, self.session, self.buffer = folder, session, Buffer(session)
        self.statuses, self.refusals, self.failures = [], {}, []
        session.subscribe(self.buffer.release_old_model)
        self.follower = ModelFollower(
            session.library, lambda work: work(), lambda: [self.buffer], self._failed
        )
        self.follower.follow_session(session)
        self.queue = Learner(
            self.follower, self.statuses.append, self.refusals.__setitem__, self._failed
        )
        self._work, self.queue._work = self.queue._work, lambda: None

    def _failed(self, problem):
        self.failures.append(problem)

    def save(self, name, text):
        (path := self.folder / name).parent.mkdir(exist_ok=True)
        path.write_text(text)
        earlier = set(threading.enumerate())
        if reason := self.queue.learn(path, self.session.settings):
            self.refusals[path] = reason
        for reading in set(threading.enumerate()) - earlier:
            reading.join()
        return path

    def train(self):
        self._work()

    def at(self, line):
        return self.buffer.completion([line], 0, len(line))

    def offers(self, line):
        self.at("")  # so that nothing counts as passed over
        return [offer.word for offer in self.at(line).offers]

    def sources(self, line, word):
        return {one.name: one for one in self.at(line).explain(word).sources if one.probability}
