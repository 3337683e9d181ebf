"""File names and extensions that show a file is not prose."""

from predictor_app.documents.formats import extension_of

_EXTENSIONS = {
    "picture": "png jpg jpeg gif bmp tif tiff webp heic heif avif ico icns svg svgz psd xcf eps ai "
    "raw cr2 nef arw dng drawio",
    "sound or video": "mp3 wav flac ogg oga opus m4a aac wma aiff mid midi m3u m3u8 mp4 m4v mkv "
    "mov avi webm wmv mpg mpeg flv",
    "archive": "zip tar tgz bz2 xz zst lz4 7z rar iso dmg img deb rpm apk jar whl pkg cab",
    "program": "exe dll so dylib o a lib bin class pyc pyo pyd wasm msi lnk desktop",
    "font": "ttf otf ttc woff woff2",
    "source code": "py pyi pyx ipynb js mjs cjs jsx ts tsx vue svelte c h cc cpp cxx hpp cs java "
    "kt scala go rs rb php pl pm lua r jl swift m mm hs ml clj ex exs erl el dart zig asm sh "
    "bash zsh fish bat cmd ps1 sql css scss sass less tcss cmake mk gradle proto tf patch diff "
    "sty cls",
    "data": "json jsonl ndjson geojson csv tsv xml xsd xsl plist yaml yml toml ini cfg conf "
    "properties lock map log db sqlite sqlite3 parquet npy npz pkl pickle h5 arpa ics vcf gpx kml "
    "bib aux msf url webloc torrent xls xlsx xlsm ods",
    "key file": "pem key ppk pub crt cer csr der p8 p12 pfx jks keystore gpg pgp asc kdbx env ovpn",
    "unsupported format": "doc rtf ppt pptx odp odg pages numbers ps djvu mobi azw3 fb2 chm msg "
    "pst mht mhtml",
}
_NAMES = {
    "key file": "id_rsa id_dsa id_ecdsa id_ed25519 authorized_keys known_hosts credentials",
    "source code": "makefile dockerfile gemfile rakefile cmakelists.txt requirements.txt",
}
_BY_EXTENSION = {each: kind for kind, group in _EXTENSIONS.items() for each in group.split()}
_BY_NAME = {each: kind for kind, group in _NAMES.items() for each in group.split()}


def kind_of(name: str) -> str | None:
    """What the file is, such as "picture", or None if it may be prose."""
    return _BY_NAME.get(name.lower()) or _BY_EXTENSION.get(extension_of(name))
