"""What mail programs write around a message, in lower case, with commas between the entries.

The languages come in this order: English, Russian, Ukrainian, German, French, Spanish, Portuguese,
Italian, Dutch, Polish, Czech, Swedish, Danish, Norwegian, Finnish, Turkish, Hungarian, Romanian,
Greek, Japanese, Chinese and Korean. A word that two of them share is listed once.
"""

import re


def entries(listed: str) -> list[str]:
    return [" ".join(entry.split()) for entry in listed.split(",")]


def any_of(listed: str) -> str:
    """A pattern that matches the longest entry it can."""
    longest_first = sorted(entries(listed), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


# The labels in a copy of a message's headers. Only a program says "sent"; anyone says "date".
HEADER_LABELS = {
    "from": """from, от, от кого, отправитель, від, від кого, von, de, expéditeur, da, van, od,
        nadawca, från, fra, lähettäjä, kimden, gönderen, feladó, de la, από, 差出人, 送信元, 发件人,
        寄件者, 보낸 사람, 보낸사람""",
    "sent": """sent, отправлено, надіслано, відправлено, gesendet, envoyé, envoyé le, enviado,
        enviado el, enviada, enviada em, enviado em, inviato, verzonden, verstuurd, wysłano,
        wysłane, odesláno, skickat, sendt, lähetetty, gönderildi, gönderilme, elküldve, küldve,
        trimis, στάλθηκε, 送信日時, 发送时间, 寄件日期, 보낸 날짜""",
    "date": """date, дата, datum, fecha, data, dato, päivämäärä, päiväys, tarih, dátum, dată,
        ημερομηνία, 日付, 日時, 日期, 时间, 날짜""",
    "to": """to, кому, an, à, a, pour, para, aan, do, adresat, komu, till, til, vastaanottaja, kime,
        alıcı, címzett, către, προς, 宛先, 收件人, 收件者, 받는 사람, 받는사람""",
    "subject": """subject, тема, betreff, objet, sujet, asunto, assunto, oggetto, onderwerp, temat,
        předmět, ämne, emne, aihe, konu, tárgy, subiect, θέμα, 件名, 主题, 主旨, 제목""",
    "other": """cc, bcc, reply-to, sent by, importance, attachments, message-id, return-path,
        received, копия, копія, kopie, copie à, dw, kopia, kopi, kopio, bilgi, másolat, 抄送,
        참조""",
}

# The verb of "On Monday, Ann wrote:".
WROTE = """wrote, writes, quoting, пишет, писал, писала, писали, написал, написала, пише, написав,
    schrieb, schreibt, geschrieben, zitat von, a écrit, escribió, escreveu, ha scritto, schreef,
    geschreven, napisał, napisała, pisze, napisana przez, napsal, napsala, skrev, skriver,
    kirjoitti, yazdı, írta, a scris, έγραψε"""
WROTE_WITHOUT_SPACES = "書きました, のメール, のメッセージ, 写道, 寫道, 작성"

# A program names the writer; a person who tells a story uses these.
PRONOUNS = """we, me, my, our, he, she, they, я, мы, мне, мой, моя, он, она, ich, wir, mir, mein,
    meine, sie, je, mon, il m, elle, yo, eu, meu, minha, mio, mia, ik, mijn, hij, zij, jag, jeg"""

# The titles above an earlier message, which stand between dashes or before a colon.
TITLES = """original message, forwarded message, begin forwarded message, original appointment,
    reply message, original email, original mail, message d'origine, исходное сообщение,
    пересылаемое сообщение, пересланное сообщение, перенаправленное сообщение,
    переадресованное сообщение, начало переадресованного сообщения, начало переадресованного письма,
    вихідне повідомлення, оригінальне повідомлення, переслане повідомлення, ursprüngliche nachricht,
    originalnachricht, original-nachricht, weitergeleitete nachricht,
    anfang der weitergeleiteten nachricht, message original, mail original, message transféré,
    début du message réexpédié, début du message transféré, mensaje original, mensaje reenviado,
    inicio del mensaje reenviado, mensagem original, mensagem encaminhada, mensagem reencaminhada,
    início da mensagem encaminhada, início da mensagem reencaminhada, messaggio originale,
    messaggio inoltrato, inizio messaggio inoltrato, oorspronkelijk bericht, origineel bericht,
    doorgestuurd bericht, begin doorgestuurd bericht, oryginalna wiadomość, wiadomość oryginalna,
    wiadomość przekazana dalej, przekazana wiadomość, treść przekazanej wiadomości,
    początek przekazywanej wiadomości, původní zpráva, původní e-mail, přeposlaná zpráva,
    začátek přeposílané zprávy, ursprungligt meddelande, originalmeddelande,
    vidarebefordrat meddelande, vidarebefordrat mejl, oprindelig meddelelse, videresendt meddelelse,
    start på videresendt besked, opprinnelig melding, videresendt melding, alkuperäinen viesti,
    välitetty viesti, edelleenlähetetty viesti, orijinal mesaj, özgün ileti, iletilen ileti,
    yönlendirilmiş ileti, eredeti üzenet, továbbított üzenet, mesaj original, mesaj redirecționat,
    αρχικό μήνυμα, προωθημένο μήνυμα, 元のメッセージ, 転送メッセージ, 転送されたメッセージ,
    原始邮件, 邮件原件, 转发的邮件, 原始郵件, 원본 메시지, 전달된 메시지"""
END_TITLES = """end forwarded message, end of forwarded message, конец пересылаемого сообщения,
    завершение пересылаемого сообщения, ende der weitergeleiteten nachricht,
    fin du message transféré, fin del mensaje reenviado"""

# "Sent from my iPhone" is one of these phrases, a device or its stem, and nothing of substance.
SENT_WITH = """sent from, sent with, sent via, sent using, get outlook, get bluemail, отправлено с,
    отправлено из, отправлено со, отправлено через, скачать outlook, скачайте outlook,
    получить outlook, надіслано з, надіслано із, відправлено з, gesendet, versendet, herunterladen,
    beziehen, envoyé de, envoyé depuis, envoyé à partir, envoyé avec, obtenir outlook,
    télécharger outlook, téléchargez outlook, enviado desde, enviado con, obtener outlook,
    enviado do, enviado de, enviado a partir, obter o outlook, inviato da, inviato dal,
    scarica outlook, ottieni outlook, verstuurd vanaf, verzonden vanaf, verzonden vanuit,
    verzonden met, downloaden, wysłane z, wysłano z, pobierz aplikację, uzyskaj program, odesláno z,
    posláno z, skickat från, hämta outlook, sendt fra, hent outlook, last ned outlook, lähetetty,
    gönderildi, küldve, trimis de pe, στάλθηκε από, から送信, 发自我的, 从我的, 從我的, 获取,
    에서 보냄"""
DEVICES = """iphon, ipad, ipod, android, ios, samsung, galaxy, blackberry, huawei, xiaomi, xperia,
    pixel, nokia, windows, outlook, yahoo, aol, gmail, gmx, web.de, proton, zoho, bluemail, k-9,
    thunderbird, mail.ru, яндекс, phone, mobile, tablet, mobil, телефон, смартфон, móvil, celular,
    telemóvel, telefon, téléphone, cellulare"""
DEVICE_FILLERS = """device, secure, email, mail, wireless, network, with, please, excuse, brevity,
    typos, моего, мобильной, мобильного, почты, приложения, устройства, мого, пристрою, diese,
    meinem, meiner, wurde, gerät, appareil, pour, dispositivo, para, mijn, voor, mojego, mého,
    aplikace, systemu, aplikacji, enhet, minun, için, μου, 나의"""

# A legal notice is known by how many of these kinds of thing it says. They are parts of words.
NOTICE_CUES = {
    "heading": """confidentiality notice, disclaimer:, legal notice, confidentiality note,
        уведомление о конфиденциальности, vertraulichkeitshinweis, avis de confidentialité,
        aviso legal, aviso de confidencialidad, nota di riservatezza, klauzula poufności""",
    "secret": """confidential, конфиденциальн, конфіденційн, vertraulich, confidentiel, confidencia,
        riservat, confidenzial, vertrouwelijk, poufn, důvěrn, konfidentiell, fortrolig,
        konfidensiel, luottamuksellis, luottamuksellin, gizli, bizalmas, confidențial,
        εμπιστευτικ""",
    "addressee": """intended recipient, addressee, intended only, intended solely, named recipient,
        solely for the, адресат, adressat, empfänger, destinata, destinatá, geadresseerde, adresat,
        adresát, mottagare, modtager, mottaker, vastaanottaja, alıcı, címzett, παραλήπτ""",
    "message": """this message, this e-mail, this email, this communication, this transmission,
        this electronic, это сообщение, это письмо, данное сообщение, настоящее сообщение,
        данное письмо, этом сообщении, це повідомлення, цей лист, diese e-mail, diese nachricht,
        dieser e-mail, dieser mail, ce message, ce courriel, cet e-mail, este mensaje, este correo,
        esta mensagem, este e-mail, questo messaggio, questa e-mail, presente messaggio,
        dit bericht, deze e-mail, ta wiadomość, niniejsza wiadomość, tato zpráva, tento e-mail,
        detta meddelande, detta e-post, denne e-, denne mail, tämä viesti, tämä sähköposti,
        bu e-posta, bu mesaj, ez az üzenet, acest mesaj, αυτό το μήνυμα""",
    "mistake": """in error, by mistake, are not the, по ошибке, ошибочно, не являетесь, помилково,
        irrtümlich, par erreur, por error, por engano, por erro, per errore, abusievelijk,
        per abuis, per vergissing, omyłkowo, przez pomyłkę, omylem, av misstag, ved en fejl,
        ved en feil, erehdyksessä, vahingossa, yanlışlıkla, tévedésből, din greșeală, κατά λάθος""",
    "ban": """privileged, prohibited, unauthori, запрещ, заборонен, nicht gestattet, unbefugt,
        interdit, prohibid, proibid, vietat, niet toegestaan, zabronion, zakázán""",
    "demand": """notify, delete, destroy, удалит, видаліть, löschen, vernichten, détruire,
        supprimer, elimín, elimin, apague, cancell, verwijder, vernietig, usunię, usuń, smaž, vymaž,
        radera, slet, poista, silin, törölje, șterge, διαγράψ""",
}
FIRST_PERSON = "me, my, я, мне, меня, ich, mir, mich, moi, yo, ik, mij, jag, jeg"
