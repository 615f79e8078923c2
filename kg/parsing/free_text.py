"""Finding the names in a row's unlinked text, among its sentences, conjunctions and descriptors."""

import re

from acqad.arabic.normalize import fold_text
from acqad.kg.model import Cell, PropertySpec
from acqad.kg.parsing.names import has_arabic
from acqad.kg.parsing.values.qualifiers import PARENTHETICAL
from acqad.kg.parsing.wikitext.locale_names import COUNTRY_FORMS

MAX_NAME_WORDS = 8
OCCUPATIONS = (
    "اديب|كاتب|صحفي|صحافي|شاعر|روايي|مورخ|عالم|مخرج|ممثل|فنان|مفكر|فيلسوف|باحث|ناقد|مولف|ملحن|موسيقار|موسيقي|مطرب|مغني"
    "|معماري|مصور|مترجم|طبيب|سياسي|اعلامي|داعيه|فقيه|علامه|قاص|مستشرق|رحاله|رسام|لاعب|مدرب|منتج|فلكي"
)
DIVISION_NOUNS = "محافظه|ولايه|مقاطعه|اقليم|منطقه|مديريه|قضاء|لواء|مركز|اماره|جهه|دايره|ناحيه|كانتون"
DEGREES = "بكالوريوس|ليسانس|ماجستير|دكتوراه|دبلوم|اجازه"
OTHER_CREDIT = re.compile("(?<![^ ])و?(?:مراجع[ةه]|تقديم|تحقيق|تدقيق|[إا]شراف|[إا]عداد|تحرير|ترجم[ةه]) ")
EPITHET = re.compile(r"،? (?:المعروف|الملقب|الشهير|المشهور)ة? ب[^،,]+")

_NAMES_BY_NAME = {name: names for names, _ in COUNTRY_FORMS for name in names}
_NAMES_BY_NISBA = {
    article + nisba + ending: names
    for names, nisbas in COUNTRY_FORMS
    for nisba in nisbas
    for article in ("", "ال")
    for ending in ("", "ه")
}
_LINEAGE_WORDS = frozenset(("بن", "ابن", "بنت", "ابو", "ابي", "عبد", "ال"))
_DESCRIPTIVE_VERB = re.compile(
    r"(?<!\S)و?(?:[يت](?:تناول|دور|ناقش|حكي|روي|سرد|تحدث|عالج|ركز|سلط|ستعرض|حتوي|تضمن|تكون|تالف|عد|عتبر|ندرج|بحث|طرح|ضم"
    r"|رصد|هدف|قوم|قع|جمع بين)|عباره عن|تم) \S+ \S"
)
_SENTENCE_END = re.compile(r"[ء-ي]{3}\. [ء-ي]")
_OCCUPATION_WORD = re.compile(rf"و?ال(?:{OCCUPATIONS})ه?")
_DESCRIPTIVE_ADJECTIVE = re.compile(
    "ال(?:كبير|راحل|شهير|معروف|عالمي|عربي|دكتور|استاذ|مسرحي|سينمايي|علمي|ادبي|اقتصادي|اجتماعي|اسلامي|تشكيلي|رياضي)ه?"
)
_SPECIALIST = re.compile(
    "(?:عالمه?|استاذه?|طبيبه?|خبيره?) "
    "ال(?:اعصاب|نفس|اجتماع|اقتصاد|فيزياء|كيمياء|رياضيات|احياء|فلك|اثار|لغه|لسانيات|دين|تاريخ|فلسفه|قانون|ادب)"
)
_CREDIT_WORDS = {"P50": ("تاليف", "بقلم"), "P655": ("ترجمه", "تعريب"), "P57": ("اخراج",)}
_PUBLISHER_DESCRIPTOR = re.compile("دار (?:ال)?نشر|شركه")
_PUBLISHER_LOCATION = re.compile(r"(?:(?<=للنشر)|(?<=والنشر)|(?<=والتوزيع)) (?:ب|في ).+")
_DEGREE_PREFIX = re.compile(f"(?:ال)?(?:{DEGREES})(?: في [ء-ي ]+?)? من ")
_CONJUNCTION = re.compile(r"(?<=\S) (?:and |& |و(?=\w))")
GIVEN_NAME = re.compile(
    r"[أإآ](?!خ|بيه|مه|بناؤ)\w|(?:محمد|محمود|احمد|علي|عمر|حسن|حسين|عبد\w*|ابو|يوسف|خالد|مصطفى|سعيد|صالح|صلاح|جمال|كمال"
    r"|طارق|عادل|عثمان|سليمان|سمير|فاطمة|مريم|نجيب|جون|جورج|جيمس|ديفيد|مايكل|روبرت|ريتشارد|بيتر|بول|ستيف|ستيفن|توماس) "
)
_OCCUPATION_START = re.compile(rf"(?:ال)?(?:{OCCUPATIONS}|استاذ|محام|محامي|ناشط|اكاديمي|دبلوماسي|مهندس|مدرس)ه?(?!\w)")


def count_name_words(folded: str) -> int:
    """Count the words of a name, but for those that only join it: بن, أبو, عبد."""
    return sum(word not in _LINEAGE_WORDS for word in folded.split())


def is_nisba(folded: str) -> bool:
    return folded in _NAMES_BY_NISBA


def names_country(folded: str, country: str) -> bool:
    """Whether `folded` is a name or a nisba of the country with the folded name `country`."""
    return country in (folded, *_NAMES_BY_NAME.get(folded, ()), *_NAMES_BY_NISBA.get(folded, ()))


def is_sentence(cell: Cell) -> bool:
    """Whether the text before the first link of `cell` has several sentences, or starts with one and not a name."""
    if cell.text.count(" ") < 2:
        return False
    text = cell.text.partition(cell.links[0].text)[0] if cell.links else cell.text
    if _SENTENCE_END.search(text) and text.count(" ") > 2 * MAX_NAME_WORDS:
        return True
    opening = re.split("[،,؛;·•|]| [-–—/] ", fold_text(EPITHET.sub("", PARENTHETICAL.sub("", text))))[0]
    return bool(_DESCRIPTIVE_VERB.search(opening)) or count_name_words(opening) > MAX_NAME_WORDS + 2


def mark_conjunctions(spec: PropertySpec, masked: str) -> str:
    """Put a comma in place of each conjunction between two values with no links, preserving the length."""
    if spec.id == "P106":
        masked = re.sub("(?<=[ء-ي]{3})/(?=[ء-ي]{3})", "،", masked)
    if spec.answer_type == "person" and (credit := OTHER_CREDIT.search(masked, 1)):
        masked = f"{masked[: credit.start() - 1]}،{masked[credit.start() :]}"
    for match in _CONJUNCTION.finditer(masked) if spec.answer_type == "person" or spec.id in ("P106", "P69") else ():
        before, after = re.split("[،,]", masked[: match.start()])[-1], masked[match.end() :]
        if spec.id == "P106":
            is_boundary = bool(_OCCUPATION_START.match(fold_text(after)))
        elif spec.id == "P69":
            is_boundary = after.startswith(("جامعة ", "كلية ", "معهد ", "مدرسة "))
        else:
            is_described = _count_descriptor_words(spec, after.split()[:MAX_NAME_WORDS]) > 0
            is_name = not match[0].endswith("و") or is_described or bool(GIVEN_NAME.match(after))
            is_boundary = is_name and len(before.split()) > 1 and len(after.split()) > 1
        if is_boundary:
            masked = masked[: match.start()] + "،".ljust(len(match[0])) + after
    return masked


def strip_descriptor(spec: PropertySpec, text: str, notes: list[str]) -> str:
    """Remove the words that describe the name in `text`: الأديب المغربي, دار النشر الفرنسية, or a publisher's place."""
    if spec.id == "P69" and (degree := _DEGREE_PREFIX.match(text)) and "فخري" not in degree[0]:
        return text[degree.end() :]
    if spec.answer_type == "organization":
        text = re.sub('["«»“”]', "", _PUBLISHER_LOCATION.sub("", text))
    elif spec.answer_type != "person":
        return text
    words = text.split()
    if spec.answer_type == "person":
        return " ".join(words[_count_descriptor_words(spec, words) :])
    folded = list(map(fold_text, words))
    index = next((index for index, word in enumerate(folded) if is_nisba(word)), 0)
    foreign_name = " ".join(words[index + 1 :] or notes[:1])
    is_described = _PUBLISHER_DESCRIPTOR.fullmatch(" ".join(folded[:index]))
    return foreign_name if is_described and foreign_name and not has_arabic(foreign_name) else text


def _count_descriptor_words(spec: PropertySpec, written_words: list[str]) -> int:
    """Count the `written_words` that precede a person's name, or return 0 if its start is unclear."""
    words = list(map(fold_text, written_words))
    start = index = int(len(words) > 2 and words[0] in _CREDIT_WORDS.get(spec.id, ()))
    index += 2 * bool(_SPECIALIST.fullmatch(" ".join(words[index : index + 2])))
    while index < len(words) and _OCCUPATION_WORD.fullmatch(words[index]):
        index += 1
    if index == start:
        return start
    has_nisba = False
    while index < len(words) and written_words[index].startswith("ال"):
        if not (_DESCRIPTIVE_ADJECTIVE.fullmatch(words[index]) or is_nisba(words[index])):
            # A given name may have the article (الطاهر بن جلون), and so has an adjective that the lists lack.
            return index if words[index + 1 : index + 2] == ["بن"] else 0
        has_nisba |= is_nisba(words[index])
        index += 1
    return index if len(words) - index > (0 if has_nisba else 1) and words[index] not in ("في", "من") else 0
