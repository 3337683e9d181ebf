"""A client without a screen, which saves documents and asks for offers."""

import time

from predictor_app.editing.following import ModelFollower
from predictor_app.editing.learning import Learner
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.library.training.run import Training, train


class Saver:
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

    def _failed(self, problem):
        self.failures.append(problem)

    def save(self, name, text):
        (path := self.folder / name).parent.mkdir(exist_ok=True, parents=True)
        path.write_text(text)
        if reason := self.queue.learn(path, self.session.settings):
            self.refusals[path] = reason
        self.wait()
        return path

    def wait(self):
        while self.queue.is_busy:
            time.sleep(0.002)

    def train(self):
        """In this process, which is quicker than `Learner.refresh`."""
        train(self.session.library.home, self.follower.wanted().name, Training())
        self.follower.catch_up()

    def at(self, line):
        return self.buffer.completion([line], 0, len(line))

    def offers(self, line):
        self.at("")  # so that nothing counts as passed over
        return [offer.word for offer in self.at(line).offers]

    def sources(self, line, word):
        return {one.name: one for one in self.at(line).explain(word).sources if one.probability}
