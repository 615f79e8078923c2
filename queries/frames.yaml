# The wordings that every property shares. A lexicon entry's own wordings stand beside these.

# Asking for the value that the noun phrase {p} describes, by the sort of the value.
ask:
  person: ["مَن {p:هو/هي} {p}؟", "مَن {p}؟", "ما اسم {p}؟"]
  introduced: ["مَن {p}؟", "مَن {p:يكون/تكون} {p}؟", "ما اسم {p}؟"]
  name: ["ما {p}؟", "ما {p:هو/هي} {p}؟"]
  date: ["ما {p}؟"]
  # A date that is known only by its year. {q} is the rest of one of the entry's questions that start with متى.
  year: ["في أي عام {q}", "في أي سنة {q}"]
  quantity: ["كم {p:يبلغ/تبلغ} {p}؟"]
  list: ["ما {p}؟"]
  holder: ["مَن {p:كان/كانت} {p} في {when}؟"]
  # A figure that changes is asked with its year. After a description, the year would seem to belong to that.
  dated_quantity: ["كم {p:بلغ/بلغت} {p} عام {year}؟", "كم {p:كان/كانت} {p} في عام {year}؟"]
  nested_dated_quantity:
    - "بحسب بيانات عام {year}، كم {p:بلغ/بلغت} {p}؟"
    - "وفق أرقام عام {year}، كم {p:بلغ/بلغت} {p}؟"
    - "وفق أرقام عام {year}، كم {p:كان/كانت} {p}؟"
  dated: ["وفق بيانات عام {year}، {q}", "بحسب بيانات عام {year}، {q}"]

# The noun for a person who is described by clues, none of which has a noun of its own.
person_noun: "{x:الرجل/المرأة}"

# What replaces عام {y} in a clue that states only a bound of its date.
year_bounds: {before: "قبل عام {y}", after: "بعد عام {y}"}

# The sentence that introduces a hidden person, whose noun is {x}, and how the question after it refers to that person.
introduction:
  origin: "من {y}"
  described_origin: "{x:هو/هي} من {y}"
  # A year with its month, where the year is stated in digits and where it is described.
  month: "{month} عام {y}"
  described_month: "{month} من {y}"
  reference: "{x:هذا/هذه} {x}"
  construct_reference: "{x} {x:هذا/هذه}"
  # The indefinite forms that are not the noun without its articles.
  indefinite: {المحامي: محامٍ, القاضي: قاضٍ, المغني: مغنٍّ}
  # These introduce no one, since they also fit many people whom a source gives a narrower occupation.
  broad_occupations: [كاتب, مؤلف, أديب, فنان, عالم, باحث, أكاديمي, لاعب, رياضي, موسيقي, عازف, قائد, منتج, مصمم, ناشط,
    سياسي, جندي, ضابط, محامي, قاضي, طبيب, أستاذ جامعي, رجل أعمال]

# A name of unknown class that starts with one of these, or with a class's noun, says what it is and needs no «».
common_nouns: [لغة, جائزة, وسام, ميدالية, حزب, منتخب, فريق, دوري, منظمة, اتحاد, أكاديمية, كلية, معهد, مدرسة, ولاية, مقاطعة,
  محافظة, منطقة, إقليم, بلدة, بحر, بحيرة, محيط, خليج, جبال, مملكة, إمبراطورية, جمهورية]

# A name that has only these after its noun fits a building or a body in any country. A feminine form counts too.
generic_words: [الملكي, الوطني, القومي, المركزي, البلدي, الأولمبي, الدولي, الكبير, القديم, الجديد, الحر, المفتوح, التقني,
  الأهلي, الأمريكي, الإسلامي, الكاثوليكي, الحربي, العسكري, الرئاسي, الجمهوري, الرياضي, التاريخي, الجيش, الشرطة, الشعب,
  الجمهورية, الاستقلال, الحرية, السلام, الوحدة, النصر, النهضة, المستقبل, العلوم, والفنون, والتكنولوجيا, الفنون, الجميلة,
  اللاهوت, التكنولوجيا, الصناعة, النفط, الطلبة, المدينة, للاستثمار, البحر, الأبيض, المتوسط]

# A person's name that starts with one of these needs no descriptor.
titles: [الملك, الملكة, الأمير, الأميرة, السلطان, السلطانة, الإمبراطور, الإمبراطورة, الخديوي, الشريف, الشيخ, الشيخة, الإمام,
  البابا, القديس, القديسة, الشاب, الشابة, السير, اللورد, الليدي, الأب, الأم]

# {more} is one of the entry's comparatives, {degree} its degree, and {of_a} its first phrase said of {a}.
# {dual} and {plural} are the class's, {what} is ما or مَن, and {these} is هذه or هؤلاء.
kinds:
  choice:
    - "أيهما {more}: {a} أم {b}؟"
    - "أي {dual} {more}: {a} أم {b}؟"
  yes_no:
    - "هل {a} {more} من {b}؟"
    - "هل {of_a} {degree} من {of_b}؟"
  among:
    - "{what} ال{more}: {a} أم {b} أم {c}؟"
    - "أي {these} {plural} {more}: {a} أم {b} أم {c}؟"
  count:
    - "كم عدد {members}؟"
    - "كم يبلغ عدد {members}؟"
    - "ما عدد {members}؟"
  superlative:
    - "{what} ال{more} بين {members}؟"
    - "أي {members} {more}؟"

# Comparisons of figures of one year. {was} is كان or كانت, as {of_a} requires.
dated_kinds:
  choice:
    - "أيهما {both:كان/كانت} {more} عام {year}: {a} أم {b}؟"
    - "أي {dual} {both:كان/كانت} {more} عام {year}: {a} أم {b}؟"
  yes_no:
    - "هل {a:كان/كانت} {a} {more} من {b} عام {year}؟"
    - "هل {was} {of_a} {degree} من {of_b} عام {year}؟"
  among:
    - "أي {these} {plural} {both:كان/كانت} {more} عام {year}: {a} أم {b} أم {c}؟"
    - "{what} ال{more} عام {year}: {a} أم {b} أم {c}؟"
