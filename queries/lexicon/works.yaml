# Films, series, books and recordings.
version: 1

classes:
  film:
    noun: فيلم
    dual: الفيلمين
    plural: الأفلام
    gender: m
    introduce: true
    quote: true
    items: [Q11424, Q24869, Q202866]
    infoboxes: [معلومات فيلم, صندوق معلومات فيلم, معلومات الفيلم, فيلم]
    qualifier: P577
  series:
    noun: مسلسل
    dual: المسلسلين
    plural: المسلسلات
    gender: m
    introduce: true
    quote: true
    items: [Q5398426]
    infoboxes: [معلومات مسلسل]
  book:
    noun: كتاب
    dual: الكتابين
    plural: الكتب
    gender: m
    introduce: true
    quote: true
    items: [Q571, Q7725634, Q8261, Q47461344]
    infoboxes: [صندوق معلومات كتاب, معلومات كتاب, معلومات كتاب إسلامي]
    descriptors: {رواية: رواية, مسرحية: مسرحية, ديوان: ديوان, قصة: قصة, قصيدة: قصيدة, ملحمة: ملحمة, موسوعة: موسوعة}
  album:
    noun: ألبوم
    dual: الألبومين
    plural: الألبومات
    gender: m
    introduce: true
    quote: true
    items: [Q482994]
    infoboxes: [معلومات الألبوم, معلومات ألبوم]
    qualifier: P577
  song:
    noun: أغنية
    dual: الأغنيتين
    plural: الأغاني
    gender: f
    introduce: true
    quote: true
    items: [Q7366]
    infoboxes: [معلومات أغنية, معلومات أغنية منفردة]

properties:
  director:
    id: P57
    kind: entity
    label: المخرج
    infobox: [إخراج, director]
    value_words: [مخرج, أخرج, إخراج, صانع أفلام, صانعة أفلام, سينمائي]
    of: [film, series]
    many: true
    answer_type: person
    lasting: true
    cues: ["إخراج|أخرجه|أخرجته|للمخرج|للمخرجة|مخرجه {y}"]
    phrases:
      "{y:مخرج/مخرجة} {x}": person
      "مخرج {x}": m
    ask:
      - "مَن أخرج {x}؟"
    same:
      - "هل ل{a} و{b} المخرج نفسه؟"
      - "هل أخرج شخص واحد {a} و{b}؟"
    clues: ["{y:أخرج/أخرجت}{x:ه/ها} {y}"]
  release:
    id: P577
    kind: date
    label: تاريخ الصدور
    infobox: [تاريخ الإصدار, الإصدار, تاريخ النشر, released, published, pub_date, release_date]
    lasting: true
    cues:
      - "صدر|صدرت|أصدر|أصدرت|نشر|نشرت|عرض [{x}|الفيلم|الكتاب|الرواية] [لأول|أول] [مرة] [في] {y}"
      - "إصداره|إصدارها|عرضه|نشرها|نشره [لأول|أول] [مرة] [في] {y}"
      - "إنتاج|أنتج|إنتاجه [في] {y}"
    phrases:
      "تاريخ صدور {x}": m
    ask:
      - "متى {x:صدر/صدرت} {x}؟"
    yes_no:
      - "هل {a:صدر/صدرت} {a} {بعد|قبل} {b}؟"
      - "هل كان صدور {a} {بعد|قبل} صدور {b}؟"
    difference:
      - "كم سنةً تفصل بين صدور {a} وصدور {b}؟"
      - "ما الفارق بالسنوات بين صدور {a} وصدور {b}؟"
    choice:
      - "أي {dual} {both:صدر/صدرت} {بعد|قبل} {both:الآخر/الأخرى}: {a} أم {b}؟"
      - "أيهما {both:صدر/صدرت} {بعد|قبل} {both:الآخر/الأخرى}: {a} أم {b}؟"
    among:
      - "أي هذه {plural} {both:صدر/صدرت} {بعد|قبل} {both:غيره/غيرها}: {a} أم {b} أم {c}؟"
      - "أيها {both:صدر/صدرت} {بعد|قبل} {both:غيره/غيرها}: {a} أم {b} أم {c}؟"
    modifier: "{x:الصادر/الصادرة} عام {y}"
    comparatives: ["{أحدث|أقدم}"]
    clues: ["{x:صدر/صدرت} عام {y}"]
    year_clues: ["{x:صدر/صدرت} في {y}"]
    year_phrases: ["العام الذي {x:صدر/صدرت} فيه {x}", "السنة التي {x:صدر/صدرت} فيها {x}"]
  production_country:
    id: P495
    kind: entity
    label: البلد
    infobox: [الدولة, بلد الأصل, بلد الإنتاج, بلد المنشأ, country]
    of: [film, series]
    to: [country]
    many: true
    lasting: true
    needs_witness: true
    cues: &origin_cues
      - "أنتج|أنتجت|إنتاجه|إنتاجها في|ب {y}"
      - "من إنتاج {y}"
      - "^ فيلم|مسلسل {nisba}"
    phrases:
      "الدولة التي أُنتج فيها {x}": country
      "البلد الذي أُنتج فيه {x}": m
    ask:
      - "في أي بلد أُنتج {x}؟"
    same:
      - "هل أُنتج {a} و{b} في البلد نفسه؟"
      - "هل {a} و{b} من إنتاج دولة واحدة؟"
  book_country:
    id: P495
    kind: entity
    label: البلد
    infobox: [الدولة, بلد الأصل, بلد المنشأ, country]
    of: [book]
    to: [country]
    many: true
    lasting: true
    needs_witness: true
    phrases:
      "البلد الذي {x:صدر/صدرت} فيه {x}": m
      "الدولة التي {x:صدر/صدرت} فيها {x}": country
    ask: ["في أي بلد {x:صدر/صدرت} {x} أول مرة؟"]
    same: ["هل {a:صدر/صدرت} {a} و{b} في البلد نفسه؟"]
  origin:
    id: P495
    kind: entity
    label: بلد المنشأ
    infobox: [بلد الأصل]
    to: [country]
    many: true
    lasting: true
    needs_witness: true
    cues: *origin_cues
    phrases:
      "بلد منشأ {x}": m
      "البلد الأصلي ل{x}": m
    same: ["هل ل{a} و{b} بلد المنشأ نفسه؟"]
  screen_language:
    id: P364
    kind: entity
    label: اللغة
    infobox: [لغة الفيلم, اللغة الأصلية, language]
    of: [film, series]
    many: true
    lasting: true
    cues: &language_cues ["ناطق|ناطقة ب|باللغة {y}", "لغته|لغتها [الأصلية] {y}"]
    phrases:
      "اللغة الأصلية ل{x}": f
      "لغة {x}": f
    ask: ["بأي لغة يدور الحوار في {x}؟"]
  original_language:
    id: P364
    kind: entity
    label: اللغة الأصلية
    many: true
    lasting: true
    cues: *language_cues
    phrases:
      "اللغة الأصلية ل{x}": f
      "لغة النسخة الأصلية من {x}": f
    ask:
      - "بأي لغة صدرت النسخة الأصلية من {x}؟"
  written_language:
    id: P407
    kind: entity
    label: اللغة
    of: [book, song]
    many: true
    lasting: true
    cues: ["كتب|كتبت|كتبه|كتبها|ألفه|ألفها|مكتوب|مكتوبة ... ب|باللغة {y}"]
    phrases:
      "اللغة التي {x:كُتب/كُتبت} بها {x}": f
      "اللغة الأصلية ل{x}": f
    ask: ["بأي لغة {x:كُتب/كُتبت} {x}؟"]
    same:
      - "هل {a:كُتب/كُتبت} {a} و{b} باللغة نفسها؟"
      - "هل اللغة الأصلية ل{a} و{b} واحدة؟"
    infobox: [language]
  running_time:
    id: P2047
    kind: duration
    label: مدة العرض
    infobox: [مدة الفيلم, المدة, runtime]
    of: [film]
    unit: دقيقة
    plausible: [0.0005, 0.7]
    lasting: true
    cues: ["مدته|عرضه {y}"]
    phrases:
      "مدة عرض {x}": f
      "مدة {x}": f
    ask:
      - "كم يستغرق عرض {x}؟"
    comparatives: ["{أطول|أقصر}"]
    degree: "{أطول|أقصر}"
    difference: ["ما الفرق في مدة العرض بين {a} و{b}؟"]
  screenwriter:
    id: P58
    kind: entity
    label: كاتب السيناريو
    infobox: [سيناريو, سيناريو وحوار, screenplay]
    of: [film, series]
    many: true
    answer_type: person
    lasting: true
    cues: ["سيناريو [وحوار] {y}", "كتب|كتبت [له] السيناريو {y}"]
    phrases:
      "كاتب سيناريو {x}": m
      "{y:كاتب/كاتبة} سيناريو {x}": person
    ask:
      - "مَن كتب سيناريو {x}؟"
      - "مَن تولى كتابة سيناريو {x}؟"
  composer:
    id: P86
    kind: entity
    label: الموسيقى
    infobox: [موسيقي, الملحن, تلحين, music]
    of: [film, series, song]
    many: true
    answer_type: person
    lasting: true
    cues: ["ألحان|لحنها|تلحين|موسيقاه [التصويرية] {y}"]
    phrases:
      "مؤلف موسيقى {x}": m
      "{y:واضع/واضعة} موسيقى {x}": person
    ask:
      - "مَن ألّف موسيقى {x}؟"
      - "مَن وضع موسيقى {x}؟"
  cinematographer:
    id: P344
    kind: entity
    label: مدير التصوير
    infobox: [سينماتوغرافيا, cinematography]
    of: [film]
    many: true
    answer_type: person
    lasting: true
    phrases:
      "مدير تصوير {x}": m
      "مدير التصوير في {x}": m
    ask:
      - "مَن أدار تصوير {x}؟"
      - "مَن تولى التصوير السينمائي في {x}؟"
  film_editor:
    id: P1040
    kind: entity
    label: المونتاج
    infobox: [تركيب, editing]
    of: [film]
    many: true
    answer_type: person
    lasting: true
    phrases:
      "المسؤول عن مونتاج {x}": m
    ask:
      - "مَن تولى مونتاج {x}؟"
      - "مَن أنجز مونتاج {x}؟"
  studio:
    id: P272
    kind: entity
    label: شركة الإنتاج
    infobox: [استديو, استوديو]
    of: [film, series]
    many: true
    answer_type: organization
    lasting: true
    cues: ["إنتاج|أنتجته [شركة] {y}"]
    phrases:
      "الشركة التي أنتجت {x}": f
      "الشركة المنتجة ل{x}": f
    ask:
      - "أي شركة أنتجت {x}؟"
      - "أي شركة تولت إنتاج {x}؟"
  based_on:
    id: P144
    kind: entity
    label: مقتبس عن
    infobox: [العمل الأصلي]
    of: [film, series]
    lasting: true
    cues: ["مقتبس|مأخوذ|اقتبس عن|من [رواية|كتاب|مسرحية|قصة] {y}"]
    phrases:
      "العمل الذي اقتُبس منه {x}": m
    ask:
      - "من أي عمل اقتُبس {x}؟"
      - "إلى أي عمل تستند قصة {x}؟"
  network:
    id: P449
    kind: entity
    label: القناة
    infobox: [الشبكة, network]
    many: true
    answer_type: organization
    lasting: true
    cues: ["عرض|يعرض|بث|يبث|عرضه|بثه ... على|عبر [قناة|شبكة|شاشة] {y}", "تبثه|بثته|تعرضه|عرضته [قناة|شبكة] {y}"]
    phrases:
      "الشبكة التي بثّت في الأصل {x}": f
      "جهة البث الأصلية ل{x}": f
    ask:
      - "على أي شبكة كان العرض الأول ل{x}؟"
      - "أي شبكة تولّت البث الأصلي ل{x}؟"
  first_broadcast:
    id: P580
    kind: date
    label: أول عرض
    infobox: [بث لأول مرة في, عرض لأول مرة في]
    of: [series]
    lasting: true
    cues: ["بدأ عرضه|بثه [في] {y}", "عرض|بث لأول|أول مرة [في] {y}"]
    phrases:
      "تاريخ العرض الأول ل{x}": m
      "تاريخ بدء عرض {x}": m
    ask:
      - "متى بدأ عرض {x}؟"
      - "متى عُرضت أولى حلقات {x}؟"
    choice: ["أي المسلسلين بدأ عرضه {بعد|قبل} الآخر: {a} أم {b}؟"]
    yes_no: ["هل بدأ عرض {a} {بعد|قبل} {b}؟"]
    difference: ["كم سنةً تفصل بين بدء عرض {a} وبدء عرض {b}؟"]
  episodes:
    id: P1113
    kind: count
    label: عدد الحلقات
    of: [series]
    plausible: [1, 20000]
    lasting: true
    cues: ["عدد حلقاته {y}", "يتكون|يتألف [{x}|المسلسل] من {y} حلقة|حلقات"]
    phrases:
      "عدد حلقات {x}": m
    ask:
      - "كم حلقةً في {x}؟"
      - "من كم حلقةً يتألف {x}؟"
    degree: "{أكبر|أقل}"
    difference: ["ما الفرق في عدد الحلقات بين {a} و{b}؟"]
    choice: ["أي المسلسلين عدد حلقاته {أكبر|أقل}: {a} أم {b}؟"]
  seasons:
    id: P2437
    kind: count
    label: عدد المواسم
    of: [series]
    plausible: [1, 80]
    lasting: true
    phrases:
      "عدد مواسم {x}": m
    ask:
      - "كم موسمًا عُرض من {x}؟"
      - "من كم موسمًا يتألف {x}؟"
    degree: "{أكبر|أقل}"
    choice: ["أي المسلسلين عدد مواسمه {أكبر|أقل}: {a} أم {b}؟"]
  author:
    id: P50
    kind: entity
    label: المؤلف
    infobox: [الكاتب, author]
    of: [book]
    many: true
    answer_type: person
    lasting: true
    cues: ["تأليف|ألفه|ألفها|ألفته|ألفتها|كتبه|كتبها|كتبتها|بقلم|مؤلفه|للكاتب|للكاتبة|للروائي|للروائية|للأديب|للأديبة|للشاعر|للشاعرة|للمؤلف {y}"]
    phrases:
      "{y:مؤلف/مؤلفة} {x}": person
      "مؤلف {x}": m
    ask:
      - "مَن ألّف {x}؟"
    same:
      - "هل ل{a} و{b} المؤلف نفسه؟"
      - "هل {a} و{b} من تأليف كاتب واحد؟"
    clues: ["{y:ألّف/ألّفت}{x:ه/ها} {y}"]
  publisher:
    id: P123
    kind: entity
    label: الناشر
    infobox: [دار النشر, publisher]
    of: [book]
    many: true
    answer_type: organization
    lasting: true
    cues: ["صدر|صدرت ... عن {y}", "نشرته|نشرتها|أصدرته|أصدرتها {y}"]
    phrases:
      "الدار التي نشرت {x}": f
      "الجهة الناشرة ل{x}": f
    ask:
      - "عن أي دار نشر {x:صدر/صدرت} {x}؟"
      - "أي دار نشرت {x}؟"
  pages:
    id: P1104
    kind: count
    label: عدد الصفحات
    of: [book]
    plausible: [4, 30000]
    margin: 0.2
    lasting: true
    cues:
      - "يقع|تقع [{x}|الكتاب|الرواية] في {y} صفحة|صفحات"
      - "يتكون|تتكون|يتألف|تتألف [{x}|الكتاب|الرواية] من {y} صفحة|صفحات"
    phrases:
      "عدد صفحات {x}": m
    ask:
      - "في كم صفحةً {x:يقع/تقع} {x}؟"
      - "كم عدد صفحات {x}؟"
    degree: "{أكبر|أقل}"
    difference: ["ما الفرق في عدد الصفحات بين {a} و{b}؟"]
    choice: ["أي الكتابين عدد صفحاته {أكبر|أقل}: {a} أم {b}؟"]
    infobox: [الصفحات, pages]
  performer:
    id: P175
    kind: entity
    label: الفنان
    infobox: [غناء, المغني]
    of: [album, song]
    many: true
    answer_type: person
    lasting: true
    cues: ["غناء|غنتها|غناها|للمغني|للمغنية|للفنان|للفنانة|لفرقة {y}"]
    phrases:
      "{y:الفنان الذي أدى/الفنانة التي أدت} {x}": person
    ask:
      - "مَن غنّى {x}؟"
      - "مَن أدى {x}؟"
  release_label:
    id: P264
    kind: entity
    label: شركة التسجيلات
    infobox: [العلامة التجارية]
    of: [album, song]
    many: true
    answer_type: organization
    lasting: true
    phrases:
      "شركة التسجيلات التي أصدرت {x}": f
      "الشركة التي {x:صدر/صدرت} عنها {x}": f
    ask:
      - "أي شركة تسجيلات أصدرت {x}؟"
      - "عن أي شركة تسجيلات {x:صدر/صدرت} {x}؟"
