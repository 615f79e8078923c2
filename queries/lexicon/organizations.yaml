# Companies and universities, and what they share with clubs and other bodies.
version: 1

classes:
  company:
    noun: شركة
    dual: الشركتين
    plural: الشركات
    gender: f
    masculine: [بنك, البنك, مصرف, المصرف]
    introduce: true
    self_introducing: [مجموعة, مؤسسة, دار, بنك, البنك, مصرف, المصرف, الخطوط]
    answer_type: organization
    items: [Q4830453, Q783794, Q891723, Q6881511, Q18127]
    infoboxes: [معلومات شركة, ص.م شركة, صندوق معلومات شركة, معلومات شركة طيران, معلومات شركة دوت كوم]
  university:
    noun: جامعة
    dual: الجامعتين
    plural: الجامعات
    gender: f
    masculine: [معهد, المعهد, مركز, المركز]
    introduce: true
    self_introducing: [الجامعة, كلية, الكلية, معهد, المعهد, مدرسة, المدرسة, أكاديمية, الأكاديمية, مركز, المركز]
    answer_type: organization
    items: [Q3918, Q875538, Q902104, Q15936437, Q62078547]
    infoboxes: [معلومات جامعة, صندوق معلومات جامعة, معلومات الجامعة]

properties:
  home_country:
    id: P17
    kind: entity
    label: البلد
    clues: ["يقع {x:مقره/مقرها} في {y}"]
    infobox: [الدولة, الجنسية, country]
    of: [company, club]
    to: [country]
    cues:
      - "مقرها|مقره ... في|ب {y}"
      - "^ شركة|نادي|ناد ... في|من {y}"
      - "^ يقع|تقع|مقرها|مقره ... في|ب|، {y}"
      - "^ شركة|نادي|ناد|فريق {nisba}"
    phrases:
      "البلد الذي {x:ينتمي/تنتمي} إليه {x}": m
      "الدولة التي {x:ينتمي/تنتمي} إليها {x}": country
    ask: ["إلى أي بلد {x:ينتمي/تنتمي} {x}؟"]
    same:
      - "هل {a} و{b} من البلد نفسه؟"
      - "هل {a:ينتمي/تنتمي} {a} و{b} إلى دولة واحدة؟"
  founding:
    id: P571
    kind: date
    label: تاريخ التأسيس
    infobox: [التأسيس, أسس عام, سنة التأسيس, established, established_date, formation, founded, تأسست في, تأسست,
      تاريخ الإنشاء]
    of: [company, university, club, city]
    lasting: true
    not_of: [city]  # A city, like a state, has several dates that may be called its founding
    # Most clubs there went through a merger or a refounding, and sources date them by the first or by the last.
    contested_in: {club: [فرنسا, بلجيكا]}
    cues:
      - "تأسس|تأسست|أسس|أسست|أنشئ|أنشئت|تشكلت [{x}|الشركة|الجامعة|النادي|الفريق|المدينة|الكلية] [في] {y}"
      - "تأسس|تأسست|أسس|أسست|أنشئ|أنشئت [{x}|الجامعة|الكلية] [في] [العام] الدراسي|الجامعي|الأكاديمي {y}"
      - "أسسها|أسسه|أنشأها|أنشأه ... عام|سنة|في {y}"
      - "تأسس|تأسست|تشكلت [{x}|الشركة|الجامعة|النادي] في|على ... عام|سنة {y}"
      - "تأسيسها|تأسيسه|إنشاؤها|إنشاؤه [في|إلى] {y}"
      - "تأسيس|إنشاء {x}|النادي|الفريق|الشركة|الجامعة|الكلية [في] {y}"
    phrases:
      "تاريخ تأسيس {x}": m
    ask:
      - "متى {x:تأسس/تأسست} {x}؟"
    yes_no:
      - "هل {a:تأسس/تأسست} {a} {بعد|قبل} {b}؟"
      - "هل كان تأسيس {a} {بعد|قبل} تأسيس {b}؟"
    difference:
      - "كم سنةً تفصل بين تأسيس {a} وتأسيس {b}؟"
      - "ما الفارق بالسنوات بين تأسيس {a} وتأسيس {b}؟"
    choice:
      - "أي {dual} {both:تأسس/تأسست} {بعد|قبل} {both:الآخر/الأخرى}: {a} أم {b}؟"
      - "أيهما {both:تأسس/تأسست} {بعد|قبل} {both:الآخر/الأخرى}: {a} أم {b}؟"
    among:
      - "أي هذه {plural} {both:تأسس/تأسست} {بعد|قبل} {both:غيره/غيرها}: {a} أم {b} أم {c}؟"
      - "أيها {both:تأسس/تأسست} {بعد|قبل} {both:غيره/غيرها}: {a} أم {b} أم {c}؟"
    comparatives: ["{أحدث|أقدم}"]
    clues: ["{x:تأسس/تأسست} عام {y}"]
    year_clues: ["{x:تأسس/تأسست} في {y}"]
    year_phrases: ["العام الذي {x:تأسس/تأسست} فيه {x}", "السنة التي {x:تأسس/تأسست} فيها {x}"]
  founder:
    id: P112
    kind: entity
    label: المؤسس
    infobox: [المؤسسون, founder]
    to: [person]
    many: true
    answer_type: person
    lasting: true
    needs_witness: true
    cues:
      - "تأسس|تأسست|أسس|أسست|أنشئ|أنشئت [{x}|الجامعة|الكلية] [في] [العام] الدراسي|الجامعي|الأكاديمي {y}"
      - "أسسها|أسسه|أنشأها|أنشأه|مؤسسها|مؤسسه {y}"
      - "تأسس|تأسست|أسست|أنشئت|تأسيسها|تأسيسه ... يد|قبل|بواسطة {y}"
    phrases:
      "مؤسس {x}": m
      "{y:مؤسس/مؤسِّسة} {x}": person
    ask:
      - "مَن أسس {x}؟"
  headquarters:
    id: P159
    kind: entity
    label: المقر الرئيسي
    infobox: [المقر, المقرات, مقر الحزب, headquarters]
    answer_type: location
    cues:
      - "مقرها|مقره [الرئيسي|الرئيس] [يقع] [في|ب] {y}"
      - "مقر {x}|الشركة|النادي [الرئيسي] في|ب {y}"
      - "من {y} مقرا"
      - "^ نادي|ناد ... يقع في {y}"
      - "يتمركز|تتمركز [{x}|النادي] في {y}"
      - "^ نادي|ناد ... ويقع في {y}"
    phrases:
      "المدينة التي يقع فيها مقر {x}": city
      "المدينة التي يقع فيها المقر الرئيسي ل{x}": city
      "البلد الذي يقع فيه مقر {x}": country
      "المكان الذي يقع فيه مقر {x}": m
    ask:
      - "أين يقع المقر الرئيسي ل{x}؟"
    fused:
      P17:
        phrases:
          "البلد الذي يقع فيه مقر {x}": m
          "الدولة التي يقع فيها المقر الرئيسي ل{x}": country
        ask: ["في أي بلد يقع مقر {x}؟"]
  formation_place:
    id: P740
    kind: entity
    label: مكان التأسيس
    answer_type: location
    lasting: true
    cues: ["تأسس|تأسست|أسست|تشكلت ... في|ب {y}"]
    phrases:
      "مكان تأسيس {x}": m
      "المدينة التي {x:تأسس/تأسست} فيها {x}": city
    ask: ["أين {x:تأسس/تأسست} {x}؟"]
    fused:
      P17:
        phrases:
          "البلد الذي {x:تأسس/تأسست} فيه {x}": m
        ask: ["في أي بلد {x:تأسس/تأسست} {x}؟"]
  parent_company:
    id: P749
    kind: entity
    label: الشركة الأم
    infobox: [parent]
    of: [company]
    answer_type: organization
    cues: ["تابعة|تتبع [ل|إلى|لشركة|لمجموعة] {y}"]
    phrases:
      "الشركة الأم ل{x}": f
      "الشركة التي {x:يتبعها/تتبعها} {x}": f
    ask:
      - "لأي شركة {x:يتبع/تتبع} {x}؟"
      - "ما اسم الشركة الأم ل{x}؟"
  owner:
    id: P127
    kind: entity
    label: المالك
    infobox: [owner, الملاك]
    of: [company, club, building]
    many: true
    changes: true
    cues: ["يملكها|تملكها|يملكه|تملكه|تمتلكها|يمتلكها [شركة] {y}", "مملوكة|مملوك ل|لشركة {y}"]
    phrases:
      "الجهة المالكة ل{x}": f
      "الجهة التي تملك {x}": f
    ask:
      - "مَن يملك {x}؟"
      - "لمن تعود ملكية {x}؟"
  chief_executive:
    id: P169
    kind: entity
    label: الرئيس التنفيذي
    infobox: [المدير التنفيذي]
    of: [company]
    office: true
    answer_type: person
    phrases:
      "الرئيس التنفيذي ل{x}": m
      "المدير التنفيذي ل{x}": m
    ask:
      - "مَن يشغل منصب الرئيس التنفيذي في {x}؟"
      - "مَن يتولى الإدارة التنفيذية ل{x}؟"
  employees:
    id: P1128
    kind: count
    label: عدد الموظفين
    infobox: [الموظفون, num_employees]
    of: [company]
    plausible: [1, 3000000]
    changes: true
    margin: 0.2
    cues: ["عدد موظفيها {y}", "يعمل فيها|بها|لديها {y}"]
    phrases:
      "عدد موظفي {x}": m
      "عدد العاملين في {x}": m
    ask:
      - "كم موظفًا يعمل في {x}؟"
      - "كم عدد موظفي {x}؟"
    degree: "{أكبر|أقل}"
    difference:
      - "ما الفرق في عدد الموظفين بين {a} و{b}؟"
      - "كم كان الفرق في عدد الموظفين بين {a} و{b} عام {year}؟"
    choice:
      - "أي الشركتين كان عدد موظفيها {أكبر|أقل} عام {year}: {a} أم {b}؟"
      - "أي الشركتين عدد موظفيها {أكبر|أقل}: {a} أم {b}؟"
  students:
    id: P2196
    kind: count
    label: عدد الطلاب
    infobox: [الطلاب, students]
    of: [university]
    plausible: [20, 5000000]
    changes: true
    margin: 0.15
    cues: ["عدد طلابها|طلبتها {y}", "يدرس فيها|بها {y}"]
    phrases:
      "عدد طلاب {x}": m
      "عدد الدارسين في {x}": m
    ask:
      - "كم طالبًا يدرس في {x}؟"
      - "كم عدد طلاب {x}؟"
    comparatives: ["{أكثر|أقل} طلابًا"]
    degree: "{أكبر|أقل}"
    difference:
      - "ما الفرق في عدد الطلاب بين {a} و{b}؟"
      - "كم كان الفرق في عدد الطلاب بين {a} و{b} عام {year}؟"
  faculties:
    kind: count
    label: عدد الكليات
    infobox: [الكليات]
    of: [university]
    plausible: [1, 120]
    changes: true
    cues: ["تضم [{x}|الجامعة] {y} كلية|كليات"]
    phrases:
      "عدد كليات {x}": m
      "عدد الكليات في {x}": m
    ask:
      - "كم كليةً {x:يضم/تضم} {x}؟"
      - "كم عدد كليات {x}؟"
    degree: "{أكبر|أقل}"
    choice:
      - "أي الجامعتين كان عدد كلياتها {أكبر|أقل} عام {year}: {a} أم {b}؟"
      - "أي الجامعتين عدد كلياتها {أكبر|أقل}: {a} أم {b}؟"
