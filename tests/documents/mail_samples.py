"""Model-written messages in the forms that mail programs give them.

Every body in `PLAIN` and `HTML` comes with the words that its sender wrote.
"""

OWN, MORE, THEIRS = "Thursday suits me.", "Bring the glaze.", "My landlord is evicting me."
BO = "Bo Lind <bo@example.org>"

# A program adds a time or an address to these, so they are known even above unmarked text.
ATTRIBUTIONS = [
    f"On Mon, May 4, 2026 at 9:12\u202fAM {BO} wrote:",
    "On Mon, May 4, 2026 at 9:12 AM Pottery Guild Membership Office <\nbo@example.org> wrote:",
    "On Mon, May 4, 2026 at 9:12 AM Pottery Guild Office <bo@example.org\n> wrote:",
    f"On Monday, May 4, 2026, 09:12:00 AM GMT+1, {BO}\nwrote:",
    f"On Monday, May 4th, 2026 at 9:12 AM, {BO} wrote:",
    "On 5/4/26 09:12, Bo Lind wrote:",
    "On Mon, 4 May 2026, Bo Lind wrote:",
    "On Mon, May 4, 2026 at 9:12 AM my pottery guild membership office <bo@example.org> wrote:",
    "On Monday, May 4, 2026 at 9:12 AM, Pottery Guild of Leeds.\n<bo@example.org> wrote:",
    f"On Mon, May 4, 2026 at 9:12 AM {BO}\n\nwrote:",
    "On Mon, May 04, 2026 at 09:12:00AM +0100, Bo Lind wrote:",
    f"--- On Mon, 5/4/26, {BO} wrote:",
    f"---- On Mon, 04 May 2026 09:12:00 +0100 {BO} wrote ---",
    "---- Bo Lind wrote ----",
    f"{BO} writes:",
    f"{BO} wrote on 05/04/2026 09:12:00 AM:",
    "In a message dated 5/4/2026 9:12:00 A.M. Eastern Time, bo@example.org writes:",
    f"Quoting {BO}:",
    f"2026-05-04 9:12 GMT+01:00 {BO}:",
    f"пн, 4 мая 2026 г. в 09:12, {BO}:",
    f"Понедельник, 4 мая 2026, 9:12 +03:00 от {BO}:",
    '04.05.2026, 09:12, "Бо Линд" <bo@example.org>:',
    f"4 мая 2026 г., в 09:12, {BO} написал(а):",
    f"пн, 4 трав. 2026 р. о 09:12 {BO} пише:",
    f"Am Mo., 4. Mai 2026 um 09:12 Uhr schrieb {BO}:",
    "Am 04.05.26 um 09:12 schrieb Bo Lind:",
    f"{BO} schrieb am Mo., 4. Mai 2026,\n09:12:",
    f"{BO} hat am 04.05.2026 09:12 CEST geschrieben:",
    "Le 04/05/2026 à 09:12, Bo Lind a écrit\u00a0:",
    f"Le lundi 4 mai 2026 à 09:12:00 UTC+2, {BO} a\nécrit :",
    "El lun, 4 de may de 2026 a las 9:12, Bo Lind (<bo@example.org>) escribió:",
    f"Em seg., 4 de mai. de 2026 às 09:12, {BO}\nescreveu:",
    f"Il giorno lun 4 mag 2026 alle ore 09:12 {BO} ha\nscritto:",
    f"Op ma 4 mei 2026 om 09:12 schreef {BO}:",
    f"Op 4 mei 2026 om 09:12 heeft {BO} het volgende geschreven:",
    f"pon., 4 maj 2026 o 09:12 {BO} napisał(a):",
    f"Wiadomość napisana przez {BO} w dniu 04.05.2026, o godz. 09:12:",
    "W dniu 4.05.2026 o 09:12, Bo Lind pisze:",
    f"po 4. 5. 2026 v 9:12 odesílatel {BO} napsal:",
    f"Den mån 4 maj 2026 kl 09:12 skrev {BO}:",
    f"Den man. 4. maj 2026 kl. 09.12 skrev {BO}:",
    f"ma 4. toukok. 2026 klo 9.12 {BO} kirjoitti:",
    f"{BO}, 4 May 2026 Pzt, 09:12 tarihinde şunu yazdı:",
    f"{BO} ezt írta (időpont: 2026. máj. 4., H, 9:12):",
    f"În lun., 4 mai 2026 la 09:12, {BO} a scris:",
    f"Στις Δευ 4 Μαΐ 2026 στις 9:12 π.μ., ο/η {BO} έγραψε:",
    f"2026年5月4日(月) 9:12 {BO}:",
    f"{BO} 于2026年5月4日周一 09:12写道：",
    f"2026년 5월 4일 (월) 오전 9:12, {BO}님이 작성:",
]
# These are known by the quotation below them.
SHORT_ATTRIBUTIONS = [
    "Bo Lind wrote:",
    "Bo van der Berg schreef:",
    f"* {BO} [2026-05-04 09:12]:",
    f"2026/5/4 {BO}",
    "May 4, 2026, 09:12 by bo@example.org:",
    f"Vào Th 2, 4 thg 5, 2026 vào lúc 09:12 {BO} đã viết:",
    f"Pada tanggal Sen, 4 Mei 2026 pukul 09.12 {BO} menulis:",
]
LABELS = """From Sent To Subject|От Отправлено Кому Тема|Від Надіслано Кому Тема
    |Von Gesendet An Betreff|De Envoyé À Objet|De Enviado_el Para Asunto|De Enviada_em Para Assunto
    |Da Inviato A Oggetto|Van Verzonden Aan Onderwerp|Od Wysłano Do Temat|Od Odesláno Komu Předmět
    |Från Skickat Till Ämne|Fra Sendt Til Emne|Lähettäjä Lähetetty Vastaanottaja Aihe
    |Kimden Tarih Kime Konu|差出人 送信日時 宛先 件名|发件人 发送时间 收件人 主题"""


def _headers(labels, line):
    values = ["Bo Lind", "4.5.2026 09:12", "Ann", "Plans"]
    names = [name.replace("_", " ") for name in labels.split()]
    return "".join(line.format(*pair) for pair in zip(names, values, strict=True))


# All that follows one of these is somebody else's.
OPENINGS = [
    *(_headers(labels, "{}: {}\n") for labels in LABELS.split("|")),
    _headers("De Envoyé À Objet", "*{}\u00a0:* {}\n"),
    _headers("发件人 发送时间 收件人 主题", "{}：{}\n"),
    _headers("Subject Date From To", "{}:\t{}\n"),
    "From: Pottery Guild [mailto:bo@example.org] On Behalf Of\nBo Lind\nSent: Monday\n",
    "To: Ann <ann@example.org>; Cy\n<cy@example.org>; Di\n<di@example.org>\nFrom: Bo\n",
    "Bo Lind/Guild\n05/04/2026 09:12 AM\n\nTo\nAnn Lee/Guild\ncc\n\nSubject\nPlans\n",
    "----- Forwarded by Ann Lee/Guild on 05/04/2026 09:12 AM -----",
    f">>> {BO} 5/4/2026 9:12 AM >>>",
    f"-------- Original message --------From: {BO} Date: 5/4/26 9:12 AM To: Ann",
    f"---------- Pesan terusan ---------\nDari: {BO}\nTanggal: Sen, 4 Mei 2026 09.12",
    "Original Message\nFrom: Bo\nSent: Monday",
    f"{'_' * 32}\nFrom: {BO}",
    'Кому: Ann (ann@example.org);\nТема: Plans;\n04.05.2026, 09:12, "Bo" <bo@example.org>:',
    "-----Ursprüngliche Nachricht-----",
    "-------- Message transféré --------",
    "---------- Mensaje reenviado ----------",
    "Inizio messaggio inoltrato:",
    "Anfang der weitergeleiteten Nachricht:",
    "------------------ 原始邮件 ------------------",
]
FOOTERS = [
    "Sent from my iPad",
    "Sent from my Verizon, Samsung Galaxy smartphone",
    "Sent from Mail<https://example.org/app> for Windows 10",
    "Sent with [Proton Mail](https://example.org/) secure email.",
    "Sent from Yahoo Mail for iPhone",
    "Get Outlook for iOS<https://example.org/app>",
    "Отправлено из мобильной Почты Mail.ru",
    "Надіслано з iPhone",
    "Von meinem iPhone gesendet",
    "Diese Nachricht wurde von meinem Android-Gerät mit K-9 Mail gesendet.",
    "Envoyé de mon iPhone",
    "Enviado desde mi iPhone",
    "Enviado do meu iPhone",
    "Inviato da iPhone",
    "Verstuurd vanaf mijn iPhone",
    "Wysłane z iPhone'a",
    "Odesláno z iPhonu",
    "Skickat från min iPhone",
    "Sendt fra min iPhone",
    "Lähetetty iPhonesta",
    "iPhone'umdan gönderildi",
    "iPhoneから送信",
    "发自我的iPhone",
    "This email has been checked for viruses by Avast antivirus software.\nwww.avast.com",
    "_______________________________\nPotters mailing list\npotters@example.org",
    "This e-mail and its attachments are confidential. If you are not the intended\n"
    "recipient, notify the sender.",
    "DISCLAIMER:\n\nThe contents of this message are privileged.\n\n"
    "If it has reached you in error, destroy every copy.",
    "Diese E-Mail ist vertraulich. Sollten Sie sie irrtümlich erhalten haben, löschen Sie sie.",
    "Ce message est confidentiel. Si vous l'avez reçu par erreur, merci de le détruire.",
    "Este mensaje es confidencial y se dirige solo a su destinatario.",
    "Questo messaggio è riservato. Se lo avete ricevuto per errore, cancellatelo.",
    "Dit bericht is vertrouwelijk en alleen voor de geadresseerde bestemd.",
    "Это сообщение конфиденциально. Если вы получили его по ошибке, удалите его.",
]
LOOKALIKES = [
    "sent From my end.",
    "Sent from my iPhone, so the photo is blurred.",
    "Sent from my office today.",
    "Sent from Leeds on Monday.",
    "From here on it gets easier.",
    "From: Leeds\nTo: York\nDate: 4 May 2026, 09:12",
    "From: Leeds\nTo: York\nWrite to ann@example.org for a seat.",
    "The invoice was\nsent from my iPhone\nyesterday.",
    "Von: Köln\nAn: Bonn",
    "Date: 4 May 2026\nSubject: glazes for beginners",
    "Please send it by 4 May 2026, 09:00 to bo@example.org:",
    "On 4 May 2026 at 10:15 I wrote:",
    "On Monday the council wrote:",
    "Am 4. Mai 2026 um 10:15 schrieb ich:",
    "Meeting on 4 May 2026 at 10:15:",
    "    The kiln is indented\n    by four spaces.",
    "| cone | heat |\n| six | high |",
    "--\nOn another matter, the kiln is repaired at last.",
    "This message is confidential, so please delete it.",
    "I sent this email by mistake to the wrong addressee, please delete it.",
    "The original message was lost:",
]

PLAIN = [
    *(
        (f"{OWN}\n\n{line}\n> {THEIRS}\n\n{MORE}", f"{OWN} {MORE}")
        for line in ATTRIBUTIONS + SHORT_ATTRIBUTIONS
    ),
    *((f"{OWN}\n\n{line}\n\n{THEIRS}", OWN) for line in ATTRIBUTIONS + OPENINGS),
    *((f"{OWN}\n\nAnn\n{footer}", f"{OWN} Ann") for footer in FOOTERS),
    *((f"{OWN}\n\n{text}\n\n{MORE}", f"{OWN} {text} {MORE}") for text in LOOKALIKES),
    *(
        (f"{own}\n> {THEIRS}\n{MORE}", f"{own} {MORE}")
        for own in ["As you wrote:", "Here is what the landlord wrote:", "See you on 4 May 2026"]
    ),
    (f"See you on 4 May 2026\n{ATTRIBUTIONS[0]}\n> {THEIRS}", "See you on 4 May 2026"),
    (f"{OWN}    {ATTRIBUTIONS[0]}  {THEIRS}", OWN),
    (f"Bo Lind wrote:\n| {THEIRS}\n| {THEIRS}\n\n{OWN}", OWN),
    (f"{OWN}\n-- \nAnn\n\nP.S. {MORE}", f"{OWN} P.S. {MORE}"),
    (f"{OWN}\n-- \nAnn\n\n{ATTRIBUTIONS[1]}\n> {THEIRS}\n{MORE}", f"{OWN} {MORE}"),
    (f"BL> {THEIRS}\n{OWN}", OWN),
    (f"> {THEIRS} {THEIRS} And he wants the\nkeys back\n> by Monday.\n{OWN}", OWN),
    (f"------- Original Message -------\n{ATTRIBUTIONS[4]}\n\n> {THEIRS}\n\n{OWN}", OWN),
    (f"{OWN}\n\nBegin forwarded message:\n\n> From: {BO}\n> {THEIRS}\n\n{MORE}", f"{OWN} {MORE}"),
    (
        f"----- Forwarded message from {BO} -----\n{THEIRS}\n"
        f"----- End forwarded message -----\n{OWN}",
        OWN,
    ),
    (f"{OWN}\n\n{OPENINGS[0]}\n{ATTRIBUTIONS[0]}\n> Any news?\n\n{THEIRS}", OWN),
    (f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{OWN}\n- -- \nAnn", OWN),
]

_ON = "On Mon, 4 May 2026 at 09:12, Bo &lt;bo@example.org&gt; wrote:"
_BAR = 'style="margin:0 0 0 .8ex;border-left:1px solid #ccc"'
_WITH_ANSWER_BELOW = [
    f'<div class="gmail_quote"><div class="gmail_attr">{_ON}<br></div>'
    f'<blockquote class="gmail_quote" {_BAR}>{THEIRS}</blockquote><div>{MORE}</div></div>',
    f'<div class="moz-cite-prefix">{_ON}</div><blockquote type="cite">{THEIRS}</blockquote>{MORE}',
    f'<blockquote type="cite">{_ON}<blockquote>{THEIRS}</blockquote>{THEIRS}</blockquote>{MORE}',
    f'<div class="protonmail_quote">------- Original Message -------<br>{_ON}<br>'
    f'<blockquote class="protonmail_quote" type="cite">{THEIRS}</blockquote>{MORE}</div>',
    f'<div>04.05.2026, 09:12, "Bo" &lt;bo@example.org&gt;:</div><blockquote>{THEIRS}</blockquote>'
    f"<div>{MORE}</div><blockquote>{THEIRS}</blockquote>",
    f"<blockquote {_BAR}>{THEIRS}</blockquote>{MORE}",
    f"<pre>{_ON}\n&gt; {THEIRS}\n{MORE}</pre>",
    f'<blockquote style="margin:0 0 0 40px;border:none;padding:0px">{MORE}</blockquote>',
    f'<blockquote class="webkit-indent-blockquote">{MORE}</blockquote>',
    f"<blockquote>{MORE}</blockquote>",
    f'<div class="gmail_quote"><div dir="ltr">{MORE}</div></div>',
    f'<div class="moz-forward-container">{MORE}<br>-------- Forwarded Message --------'
    f"<table><tr><th>Subject:</th><td>Plans</td></tr></table>{THEIRS}</div>",
]
_WITHOUT_END = [
    *(f"<p>{_headers(labels, '<b>{}:</b>&nbsp;{}<br>')}</p>" for labels in LABELS.split("|")),
    f"<table>{_headers('From Date To Subject', '<tr><td>{}:</td><td>{}</td></tr>')}</table>",
    _headers("Von Datum An Betreff", "<div><b>{}: </b>{}</div>"),
    '<hr><div id="divRplyFwdMsg"><b>Dari:</b> Bo<br><b>Dikirim:</b> Senin</div>',
    '<div class="gmail_quote"><div class="gmail_attr">---------- Forwarded message ---------<br>',
    f'<div class="yahoo_quoted"><div>{_ON}</div>',
    '<div class="zmail_extra">---- On Mon, 04 May 2026 09:12:00 +0100 <b>Bo</b> wrote ---</div>',
    '<div id="ms-outlook-mobile-signature">Hanki Outlook</div><div id="Signature">',
]
HTML = [
    *((f"<div>{OWN}</div>{rest}", f"{OWN} {MORE}") for rest in _WITH_ANSWER_BELOW),
    *((f"<div>{OWN}</div>{opening}<div>{THEIRS}</div>", OWN) for opening in _WITHOUT_END),
]
