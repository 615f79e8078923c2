# Athletes, the Olympic Games and clubs.
version: 1

classes:
  athlete:
    parent: person
    noun: رياضي
    dual: الرياضيَّين
    plural: الرياضيين
    gender: person
    answer_type: person
    infoboxes: [معلومات رياضي, لاعب ألعاب قوى, صندوق معلومات سيرة كرة قدم, صندوق معلومات سيرة كرة القدم,
      معلومات لاعب كرة قدم, معلومات شخصية كرة قدم, ص.م راكب دراجة, ص.م شخصية كرة سلة, ص.م سيرة لاعب تنس,
      معلومات شخصية كرة مضرب 2, معلومات ملاكم, معلومات لاعب كرة يد, Infobox sportsperson, معلومات مصارع,
      معلومات سائق فورمولا واحد, ص.م سائق دراجات نارية, ص.م سائق بطولة العالم للراليات]
  games:
    noun: دورة
    dual: الدورتين
    plural: الدورات
    gender: f
    masculine: [أولمبياد]
    items: [Q159821, Q82414, Q135976384, Q137592217]
    held_until: 2026
    cancelled: [1916, 1940, 1944]
    infoboxes: [معلومات ألعاب أولمبية, صندوق معلومات ألعاب أولمبية]
  olympic_event:
    noun: مسابقة
    dual: المسابقتين
    plural: المسابقات
    infoboxes: [معلومات رياضة أولمبية]
  club:
    noun: نادي
    dual: الناديين
    plural: الأندية
    gender: m
    introduce: true
    self_introducing: [النادي, فريق]
    named_after_home: true
    answer_type: organization
    items: [Q476028, Q847017, Q103229495]
    unless: [Q6979593, Q1194951, Q135408445]  # national teams
    infoboxes: [صندوق معلومات نادي كرة قدم, معلومات نادي كرة قدم, صندوق معلومات نادي كرة سلة, Infobox football club]

properties:
  athlete_sport:
    id: P641
    kind: entity
    label: الرياضة
    of: [athlete]
    many: true
    lasting: true
    needs_witness: true
    cues: ["^ لاعب|لاعبة {y}", "يمارس|تمارس|مارس|مارست|ينافس|تنافس [في] [رياضة] {y}"]
    phrases:
      "الرياضة التي {x:مارسها/مارستها} {x}": f
    ask:
      - "أي رياضة {x:مارس/مارست} {x}؟"
  event_sport:
    id: P641
    kind: entity
    label: الرياضة
    of: [olympic_event]
    cues: ["مسابقات|منافسات|سباقات [رياضة] {y}"]
    phrases:
      "الرياضة التي {x:يندرج/تندرج} ضمنها {x}": f
    ask:
      - "ضمن أي رياضة {x:يندرج/تندرج} {x}؟"
  host_city:
    id: P276
    kind: entity
    label: المدينة المضيفة
    of: [games]
    to: [city]
    lasting: true
    cues: ["أقيمت|أقيم|جرت|نظمت ... في|ب {y}", "استضافتها|احتضنتها {y}"]
    phrases:
      "المدينة التي استضافت {x}": city
      "المدينة التي {x:أُقيم/أُقيمت} فيها {x}": city
      "المدينة المضيفة ل{x}": city
    ask:
      - "أي مدينة استضافت {x}؟"
      - "في أي مدينة {x:أُقيم/أُقيمت} {x}؟"
    same:
      - "هل {a:أُقيم/أُقيمت} {a} و{b} في مدينة واحدة؟"
    fused:
      P17:
        phrases:
          "البلد الذي {x:أُقيم/أُقيمت} فيه {x}": m
        ask: ["في أي بلد {x:أُقيم/أُقيمت} {x}؟"]
  host_country:
    id: P17
    kind: entity
    label: البلد المضيف
    infobox: [البلد, الدولة, الدولة المضيفة]
    of: [games]
    to: [country]
    lasting: true
    cues: ["أقيمت|أقيم|جرت|نظمت ... في|ب|، {y}", "استضافتها|احتضنتها {y}", "استضافتها|احتضنتها ... في|ب {y}"]
    phrases:
      "الدولة التي استضافت {x}": country
      "البلد الذي {x:أُقيم/أُقيمت} فيه {x}": m
      "البلد المضيف ل{x}": m
    ask:
      - "أي دولة استضافت {x}؟"
      - "في أي بلد {x:أُقيم/أُقيمت} {x}؟"
    same:
      - "هل {a:أُقيم/أُقيمت} {a} و{b} في بلد واحد؟"
  games_opening:
    id: P580
    kind: date
    label: تاريخ الافتتاح
    infobox: [تاريخ الانطلاق]
    of: [games]
    lasting: true
    cues: ["افتتحت|انطلقت|بدأت ... {y}", "أقيمت|جرت|الفترة ... من|بين {y}"]
    phrases:
      "تاريخ افتتاح {x}": m
      "تاريخ انطلاق {x}": m
    ask:
      - "متى {x:افتُتح/افتُتحت} {x}؟"
      - "في أي تاريخ {x:انطلق/انطلقت} {x}؟"
  games_closing:
    id: P582
    kind: date
    label: تاريخ الاختتام
    of: [games]
    lasting: true
    cues: ["اختتمت|انتهت ... {y}", "أقيمت|جرت|الفترة ... إلى|حتى {y}"]
    phrases:
      "تاريخ اختتام {x}": m
      "تاريخ انتهاء {x}": m
    ask:
      - "متى {x:اختُتم/اختُتمت} {x}؟"
      - "في أي تاريخ {x:انتهى/انتهت} {x}؟"
  athletes:  # P1132 holds the number of nations as often
    kind: count
    label: عدد الرياضيين
    of: [games]
    plausible: [100, 20000]
    lasting: true
    cues: ["شارك|بمشاركة [فيها] {y} رياضي|رياضيا|رياضيين"]
    phrases:
      "عدد الرياضيين المشاركين في {x}": m
      "عدد الرياضيين في {x}": m
    ask:
      - "كم رياضيًا شارك في {x}؟"
      - "كم عدد الرياضيين الذين تنافسوا في {x}؟"
    choice: ["أي الدورتين شارك فيها عدد {أكبر|أقل} من الرياضيين: {a} أم {b}؟"]
    difference: ["ما الفرق في عدد الرياضيين بين {a} و{b}؟"]
    yes_no: ["هل كان عدد الرياضيين المشاركين في {a} {أكبر|أقل} منه في {b}؟"]
  nations:
    kind: count
    label: عدد الدول
    infobox: [الدول, الدول المشاركة]
    of: [games]
    plausible: [5, 220]
    margin: 0.02
    lasting: true
    cues: ["شاركت|شارك|بمشاركة ... {y} دولة|دول|بلدا"]
    phrases:
      "عدد الدول المشاركة في {x}": m
    ask:
      - "كم دولةً شاركت في {x}؟"
      - "كم بلدًا شارك في {x}؟"
      - "كم عدد الدول التي تنافست في {x}؟"
    choice: ["أي الدورتين شارك فيها عدد {أكبر|أقل} من الدول: {a} أم {b}؟"]
    difference: ["ما الفرق في عدد الدول المشاركة بين {a} و{b}؟"]
    yes_no: ["هل كان عدد الدول المشاركة في {a} {أكبر|أقل} منه في {b}؟"]
  events:
    kind: count
    label: عدد المسابقات
    of: [games]
    plausible: [10, 500]
    lasting: true
    phrases:
      "عدد المسابقات في {x}": m
      "عدد مسابقات {x}": m
    ask:
      - "كم مسابقةً أُقيمت في {x}؟"
      - "كم مسابقةً ضم برنامج {x}؟"
    difference: ["ما الفرق في عدد المسابقات بين {a} و{b}؟"]
    choice: ["أي الدورتين ضمّت عددًا {أكبر|أقل} من المسابقات: {a} أم {b}؟"]
  sports:
    kind: count
    label: عدد الرياضات
    of: [games]
    plausible: [3, 60]
    lasting: true
    phrases:
      "عدد الرياضات في {x}": m
      "عدد الرياضات المدرجة في {x}": m
    ask:
      - "كم رياضةً أُدرجت في {x}؟"
      - "كم رياضةً ضم برنامج {x}؟"
    choice: ["أي الدورتين ضمّت عددًا {أكبر|أقل} من الرياضات: {a} أم {b}؟"]
  main_stadium:
    id: mainStadium
    kind: entity
    label: الملعب
    of: [games]
    answer_type: location
    lasting: true
    phrases:
      "الملعب الرئيسي ل{x}": m
    ask:
      - "ما اسم الملعب الرئيسي ل{x}؟"
  opened_by:
    id: P542
    kind: entity
    label: المفتتح الرسمي
    of: [games]
    answer_type: person
    lasting: true
    cues: ["افتتحها [رسميا] {y}", "أعلن|أعلنت افتتاحها {y}"]
    phrases:
      "الشخص الذي أعلن افتتاح {x}": m
      "الشخص الذي افتتح رسميًا {x}": m
    ask:
      - "مَن أعلن افتتاح {x}؟"
      - "مَن افتتح رسميًا {x}؟"
  torch_lighter:
    id: P545
    kind: entity
    label: آخر حامل للشعلة
    of: [games]
    many: true
    answer_type: person
    lasting: true
    cues: ["أوقد|أوقدت|أشعل|أشعلت شعلتها|الشعلة [الأولمبية] {y}"]
    phrases:
      "آخر حامل للشعلة في {x}": m
      "الشخص الذي أوقد شعلة {x}": m
    ask:
      - "مَن أوقد شعلة {x}؟"
      - "مَن أشعل المرجل الأولمبي في {x}؟"
  record_setter:
    id: recordSetter
    kind: entity
    label: صاحب الرقم الأولمبي
    infobox: [صاحبة الرقم الأولمبي]
    of: [olympic_event]
    identified_by: recordDate
    answer_type: person
    cues:
      - "يحمل|تحمل|صاحب|صاحبة|سجل|سجلت الرقم|رقمه|رقمها [القياسي] الأولمبي [فيه|فيها] {y}"
      - "صاحب|صاحبة|حامل|حاملة الرقم [القياسي] الأولمبي في ... هو|هي {y}"
      - "{y} [هو|هي] [صاحب|صاحبة] الرقم|رقمه|رقمها [القياسي] الأولمبي"
    phrases:
      "{y:صاحب/صاحبة} الرقم القياسي الأولمبي في {x}": person
      "{y:حامل/حاملة} الرقم الأولمبي في {x}": person
    ask:
      - "مَن يحمل الرقم القياسي الأولمبي في {x}؟"
  record_games:
    id: recordGames
    kind: entity
    label: دورة الرقم الأولمبي
    of: [olympic_event]
    identified_by: recordMark
    to: [games]
    cues: &record_cues
      - "الرقم|رقمه|رقمها [القياسي] الأولمبي ... في|خلال [دورة] {y}"
      - "سجل [هذا] الرقم ... في|خلال [دورة] {y}"
    phrases:
      "الدورة التي سُجّل فيها الرقم القياسي الأولمبي في {x}": games
      "الدورة التي شهدت تسجيل الرقم الأولمبي في {x}": games
    ask:
      - "في أي دورة سُجّل الرقم القياسي الأولمبي في {x}؟"
      - "إلى أي دورة يعود الرقم القياسي الأولمبي في {x}؟"
  record_date:
    id: recordDate
    kind: date
    label: تاريخ الرقم الأولمبي
    of: [olympic_event]
    identified_by: recordMark
    modifier: "منذ عام {y}"
    cues: *record_cues
    phrases:
      "تاريخ تسجيل الرقم القياسي الأولمبي في {x}": m
    ask:
      - "متى سُجّل الرقم القياسي الأولمبي في {x}؟"
      - "متى تحقق الرقم الأولمبي في {x}؟"
    choice: ["أي الرقمين الأولمبيين {أحدث|أقدم}: رقم {a} أم رقم {b}؟"]
    yes_no: ["هل سُجّل الرقم الأولمبي في {a} {بعد|قبل} نظيره في {b}؟"]
    difference: ["كم سنةً تفصل بين تسجيل الرقمين الأولمبيين في {a} و{b}؟"]
  record_mark:
    id: recordMark
    kind: text
    label: الرقم الأولمبي
    of: [olympic_event]
    identified_by: recordDate
    modifier: "بنتيجة {y}"
    cues: ["الرقم|رقمه|رقمها [القياسي] الأولمبي [فيه|فيها] {y}"]
    phrases:
      "الرقم القياسي الأولمبي في {x}": m
    ask:
      - "كم يبلغ الرقم القياسي الأولمبي في {x}؟"
      - "ما أفضل نتيجة أولمبية سُجّلت في {x}؟"
  home_ground:
    id: P115
    kind: entity
    label: الملعب
    infobox: [الأرض, ground]
    of: [club]
    answer_type: location
    changes: true
    cues: ["مبارياته [البيتية|المنزلية|المحلية|الرسمية] على|في [أرض] [ملعب|ملعبه] {y}", "ملعبه [الرئيسي|الرسمي] {y}"]
    phrases:
      "ملعب {x}": m
      "الملعب الذي يستضيف مباريات {x}": m
    ask:
      - "أي ملعب يستضيف مباريات {x}؟"
      - "ما اسم ملعب {x}؟"
  league:
    id: P118
    kind: entity
    label: الدوري
    infobox: [league]
    of: [club]
    changes: true
    cues: ["يلعب|ينافس|ينشط|يشارك [{x}|النادي|الفريق] [حاليا] في {y}"]
    phrases:
      "الدوري الذي يلعب فيه {x}": m
      "الدوري الذي ينافس فيه {x}": m
    ask:
      - "في أي دوري يلعب {x}؟"
      - "في أي دوري ينافس {x}؟"
    same:
      - "هل يلعب {a} و{b} في الدوري نفسه؟"
      - "هل يتنافس {a} و{b} في دوري واحد؟"
  coach:
    id: P286
    kind: entity
    label: المدرب
    of: [club]
    office: true
    answer_type: person
    phrases:
      "مدرب {x}": m
      "المدير الفني ل{x}": m
    ask:
      - "مَن يدرّب {x}؟"
      - "مَن يتولى تدريب {x}؟"
