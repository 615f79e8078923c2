"""Marked text: what wikitext and HTML are both reduced to, and from which cells and paragraphs are made.

It is plain text with a line for each listed item, and with control characters around links and around the names of
templates that could not be expanded.
"""

import re
from functools import lru_cache

from acqad.arabic.normalize import clean_text, fold_text
from acqad.arabic.numbers import SUPERSCRIPTS
from acqad.arabic.sentences import split_sentences
from acqad.arabic.units import scan_unit
from acqad.kg.model import Cell, Link
from acqad.kg.parsing.names import normalize_title
from acqad.runtime.errors import AcqadError

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_LETTER = "[a-zA-Zء-ْ]"
_LINK = re.compile("\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03")
_LINK_WITH_AFFIXES = re.compile(f"((?<!{_LETTER}){_LETTER}*+)?{_LINK.pattern}({_LETTER}*)")
_LINK_MARKS = re.compile("\x01[^\x01-\x03]*\x02|[\x01-\x03]")
_HIDDEN_STYLE = re.compile(
    r"(?i)display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|line-through|(?<!-)color\s*:\s*transparent"
    r"|(?:font-size|opacity)\s*:\s*0(?![.\d])"
)
_LIST_LABEL = re.compile(
    r"(?:(?:انظر|طالع|شاهد|عرض|اعرض|اظهر|اظهار|see|show) ?)?(?:(?:ال)?قايمه|list|الكل)?|\d+(?: \w+(?: رسميه)?)?"
)
_BULLETS = "•*· "
_UNKNOWN_TEMPLATE = re.compile("\x04([^\x04\x05]*)\x05")
_OTHER_NAMESPACE = re.compile(
    r"(?i)(?:ملف|صورة|ميديا|وسائط|تصنيف|قالب|مساعدة|بوابة|ويكيبيديا|وب|خاص|مستخدم|وحدة|نقاش[^:]*|file|image|media"
    r"|category|template|help|portal|wikipedia|special|user|wikt|commons|simple|(?-i:[a-z]{1,3}(?:-[a-z]+)*)) ?:"
)


class PageError(AcqadError):
    """One page cannot be read. A build counts it under `reason` and goes on."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[1])


def strip_markers(text: str) -> str:
    """Source text without the control characters that marked text uses."""
    return _CONTROL.sub("", text)


def is_article(target: str) -> bool:
    """Whether a link leads to an article of this wiki, and not to a file, a category or another wiki."""
    return ":" not in target or not _OTHER_NAMESPACE.match(target)


@lru_cache(maxsize=1 << 14)
def mark_link(target: str, text: str) -> str:
    if not text.isprintable():
        text = _LINK_MARKS.sub("", text).replace("\n", " ")
    title = normalize_title(target)
    # The prefix of another language's wiki is in lower case only in `target`.
    is_linked = is_article(target) and is_article(title) and title[:1] not in "#" and title.isprintable()
    return f"\x01{title}\x02{text}\x03" if is_linked else text


def mark_unknown_template(name: str) -> str:
    """Return the placeholder for a template that cannot be expanded."""
    return f"\x04{' '.join(strip_markers(name).split())}\x05"


def is_hidden_style(style: str) -> bool:
    """Whether an element with the inline CSS `style` is invisible or struck through."""
    return bool(_HIDDEN_STYLE.search(style))


def is_list_label(text: str) -> bool:
    """Whether `text` only announces or counts the items of a list: القائمة ..., or 3 لغات."""
    return bool(_LIST_LABEL.fullmatch(fold_text(text).strip(" .…:[]")))


def format_list_title(marked: str) -> str:
    """Return the line for the title of a collapsible list: its first item if it has a link, else a label or nothing."""
    text = _LINK_MARKS.sub("", marked).strip()
    if is_list_label(text):
        return ""
    return marked if "\x01" in marked else f"{text.rstrip(':')}:"


def format_superscript(text: str) -> str:
    """A superscript. Digits stay raised, so that 10<sup>6</sup> is not 106; a note's mark goes."""
    text = clean_text(text)
    if re.fullmatch(r"[-−]?[0-9]+", text):
        return text.translate(SUPERSCRIPTS)
    is_note = text.startswith(("[", "(")) or (len(text) == 1 and text not in "سدثم?؟†")
    return "" if is_note else text


def split_cells(marked: str) -> tuple[Cell, ...]:
    """The listed items of an infobox value. A template that could not be expanded shows as {{name}}."""
    if "\x04" in marked:
        marked = _UNKNOWN_TEMPLATE.sub(r"{{\1}}", marked)
    return tuple([cell for line in marked.split("\n") if (cell := _parse_cell(line)).text])


def _parse_cell(line: str) -> Cell:
    if "\x01" not in line:
        return Cell(clean_text(line).lstrip(_BULLETS))
    # Letters glued to a link are shown as part of it.
    links = (
        Link(title, clean_text(before + link_text + after))
        for before, title, link_text, after in _LINK_WITH_AFFIXES.findall(line)
    )
    return Cell(clean_text(_LINK_MARKS.sub("", line)).lstrip(_BULLETS), tuple([link for link in links if link.text]))


_PARENTHETICAL = re.compile(r"\(((?:[^()]++|\([^()]*+\))*+)\)")
_IPA = "\u0250-\u02af\u02c8\u02cc\u02d0"
_IPA_CHARACTER = re.compile(f"[{_IPA}]")
_PRONUNCIATION = re.compile(
    rf"(?:^|(?<=[\s(:]))(?:/(?=[^/\s][^/]{{0,60}}/)(?=[^/]*[{_IPA}])[^/ء-ي]+/|\[(?=[^\]]{{0,60}}[{_IPA}])[^\]ء-ي]{{1,80}}\])"
)
_FOOTNOTE_MARK = re.compile(
    r"\[(?:\d{1,3}|[^\W\d]|(?:ملاحظة|بحاجة|محل شك|هل المصدر|وفقا|من صاحب)[^\[\]]{0,30}|؟|\s*)\]"
)
_NO_CONTENT = re.compile(
    r"\W*+(?:(?:و?بال(?:لغة ال)?\w+ية|و?(?:ال)?(?:نطق|تلفظ|لفظ)|[تي]ُ?(?:نطق|لفظ)|استمع|أصد|أو)\W*+)*+"
)
_SEGMENT_SEPARATOR = re.compile(r"([؛;،]|,(?!\d))")
_GLOSS = re.compile(r"\(((?:بال\w+(?: \w+)?|الاسم العلمي): [^()]*)\)")
_RESIDUAL_MARKUP = re.compile(r'\||="|</?ref')
# A template at the start of a paragraph is a notice; one attached to a word or to punctuation is a footnote.
_ATTACHED_TEMPLATES = re.compile(
    r"^(?:\x04[^\x05]*\x05 ?)+|(?:(?<=[.،؛!؟»)])|(?<=[^\W_]{3})(?<![وب]ال))(?:\x04(?!#|قيمة|math)[^\x05]*\x05)+(?!\w)"
)
_PREDICATE_WORD = re.compile(
    r"(?<!\w)و?(?:في|من|هو|هي|على|إلى|عن|مع|عام|سنة|نحو|حوالي|[يت]?بلغت?|[يت]قع|[يت]عد|كان|كانت|ولد|ولدت|عدد)(?!\w)"
)
_TEXT_AFTER_GLOSS = re.compile(r" ?(?:[،,(\x04]|(?!نسمة|كم|متر|كيلو|%)\w)")
# One fast search determines whether `_fix_punctuation` can change a text with no repeated space.
_IRREGULAR_PUNCTUATION = re.compile(
    r"""[،,؛؟:.()«»“"](?:(?<= [،,؛؟:.)»])|(?<=[،؛])[^ ]|(?<=,)[،,؛.]|(?<=[(«“"])[ »”"]|(?<=[ء-ي]\())"""
)
_EMPTY_QUOTES = re.compile(r'[«“"](?:(?<=«) ?»|(?<=“) ?”|(?<= ") ?"(?=[ .،]|$))')
_REPEATED_SPACE = re.compile("  +")
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[،؛؟:)»]|[.,](?!\w))")
_RARE_PUNCTUATION_FIXES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"([(«]) ", r"\1"),
        (r"[،,؛](?=[،؛.]|,(?!\d))", ""),
        (r"([،؛])(?=[^\W\d]|(?<!\d.)\d)", r"\1 "),
        (r"\((?<=[ء-ي]{2}\()(?=\w{3})", " ("),
    )
)


def extract_prose(marked: str) -> str:
    """Return one clean paragraph, without the sentences that hold markup or lack the text of a template."""
    text = clean_text(_LINK_MARKS.sub("", marked) if "\x01" in marked else marked)
    if "\x04" in text:
        text = _ATTACHED_TEMPLATES.sub("", text)
    if "[" in text:
        text = _FOOTNOTE_MARK.sub("", text)
    if ("[" in text or "/" in text) and _IPA_CHARACTER.search(text):
        text = _PRONUNCIATION.sub("", text)
    if "(" in text:
        text = _PARENTHETICAL.sub(_replace_parenthetical, text)
    if "|" in text or '="' in text or "<" in text:
        text = " ".join(sentence for sentence in split_sentences(text) if not _RESIDUAL_MARKUP.search(sentence))
    if "\x04" in text:
        sentences = enumerate(split_sentences(text))
        complete = (sentence for index, sentence in sentences if not _lacks_text(sentence, is_first=index == 0))
        text = strip_markers(_UNKNOWN_TEMPLATE.sub("", " ".join(complete)))
    if "  " in text or _IRREGULAR_PUNCTUATION.search(text):
        text = _fix_punctuation(text)
    text = text.lstrip("،,؛.:) ").rstrip()
    return text if any(map(str.isalpha, text)) else ""


def _fix_punctuation(text: str) -> str:
    if "«" in text or "“" in text or '"' in text:
        text = _EMPTY_QUOTES.sub("", text)
    text = _SPACE_BEFORE_PUNCTUATION.sub("", _REPEATED_SPACE.sub(" ", text) if "  " in text else text)
    for pattern, replacement in _RARE_PUNCTUATION_FIXES if _IRREGULAR_PUNCTUATION.search(text) else ():
        text = pattern.sub(replacement, text)
    return text


def _lacks_text(sentence: str, *, is_first: bool) -> bool:
    """Whether an unknown template stands for words of `sentence`, and not for a gloss of the article's subject."""
    predicate = _PREDICATE_WORD.search(sentence) if is_first else None
    subject_end = predicate.start() if predicate else len(sentence) if is_first else -1
    return any(
        template.start() > subject_end or not _TEXT_AFTER_GLOSS.match(sentence, template.end())
        for template in _UNKNOWN_TEMPLATE.finditer(sentence)
    )


@lru_cache(maxsize=1 << 10)
def _is_unit(text: str) -> bool:
    """Bots write 66.5 (كم²), whose brackets would be part of an answer."""
    unit = scan_unit(folded := fold_text(text))
    return unit is not None and unit[1] == len(folded)


def _replace_parenthetical(match: re.Match[str]) -> str:
    follows_number = match.string[match.start() - 2 : match.start()].rstrip().isdecimal()
    return match[1] if follows_number and _is_unit(match[1]) else _clean_parenthetical(match[1])


@lru_cache(maxsize=1 << 10)
def _clean_parenthetical(content: str) -> str:
    """Remove the parts of a parenthetical that lack the text of a template: (بالإنجليزية: ؛ 1944) gives (1944)."""
    if "\x04" in content:
        content = _UNKNOWN_TEMPLATE.sub("\x04\x05", content)
    if "(" in content:
        content = _GLOSS.sub(r"\1", _PARENTHETICAL.sub(_replace_parenthetical, content))
    segments = _SEGMENT_SEPARATOR.split(content)
    kept = [
        before + segment
        for before, segment in zip(["", *segments[1::2]], segments[::2], strict=True)
        if "\x04" not in segment
        and not (segment.rstrip().endswith(":") or (len(segment) < 60 and _NO_CONTENT.fullmatch(segment)))
    ]
    return f"({''.join(kept).lstrip('؛;،, ')})" if kept else ""
