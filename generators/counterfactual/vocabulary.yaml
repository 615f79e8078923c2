# The words from which counterfactual copies are made, and by which their sentences are judged.
# Each list is one string, split at spaces. An underscore stands for a space.

# The kind of invented name for each class. Any other class has `place`, or `work` if its names are quoted.
# A copy is never made of a class in `fixed_classes`: its names are descriptions, or ordinary nouns.
class_kinds: {person: person, country: country}
fixed_classes: animal games olympic_event planet

# The kind of name for a value that has no class, by property.
property_kinds:
  continent: P30
  place: P19 P20 P36 P54 P69 P108 P115 P119 P123 P127 P131 P159 P206 P272 P276 P403 P610 P740 P749 largestCity
  person: P22 P25 P26 P35 P50 P57 P58 P6 P61 P84 P86 P161 P169 P184 P286 P344 P1040
# The values of these properties are ordinary words. They may stay in a clue, and cannot be asked.
descriptive_properties: P106 P641 P1412 P103 P364 P407 P37 P122
# These are computed from other properties, so their rows are left out when a quantity changes.
derived_properties: density
# These would show which real entity a box is about, so their rows are left out unless the question uses them.
identifying_properties: P474 P78 P85 P138 P194 P1304 P38 P37 P166
# The values of these are renamed with their country.
country_properties: P36 largestCity P35 P6 P610

continents:
  آسيا: آسيوي أسيوي
  أوروبا|أوربا: أوروبي أوربي
  إفريقيا: إفريقي
# Countries whose name is also a frequent word.
homographs: مالي عمان
# These contain the name of a country, and stay when that is renamed.
protected_names: أمريكا_الشمالية أمريكا_الجنوبية أمريكا_اللاتينية أمريكا_الوسطى المحيط_الهندي كوبا_أمريكا كوبا_أميركا

# A place is a beginning, a middle and an ending. A country or a continent is a beginning, a middle and يا or ان.
beginnings: >-
  تار دار زار سار مار نار هار تور دور زور سور مور نور تير زير سيل ميل نيل تال دال زال مال هال سان مان رين رون
  أور أست أند مر سر تر
middles: ماد مين موز فال فين فور داس دين دوم نال نيس نوف كاد كيل كوم غان غيل غور تاف تيم توز زان زيل زوف
endings: ا و ي ان ون ين يل ار ور يس
arab_place_nouns: عين تل دير رأس مرج
arab_place_stems: >-
  السرحان الغدران الرمثان الزهوان الدفلى السنابل الريحانة المزنة الطرفاء الغزلان السوسن الصفصاف الحجلان النعناع
  الأثلة الهدهد السمّاق الرواسي الشيحان الخزامى العوسج اليمام الزعرور الحنّاء النرجس السنديان الجلنار الصوّان

# A surname is a stem and an ending. A style applies to the citizens of its countries; `other` applies to the rest.
person_styles:
  arab:
    countries: >-
      مصر السعودية الإمارات الكويت قطر البحرين عمان اليمن العراق سوريا لبنان الأردن فلسطين ليبيا تونس الجزائر المغرب
      موريتانيا السودان الصومال جيبوتي جزر_القمر
    m: مروان هيثم غسان طلال نزار حازم سامر زياد أيمن عدنان مازن هشام رامز تيسير معتز إياد نبهان صفوان
    f: سلمى ميساء هالة رانيا نجلاء ديما غادة سوسن ناهد رشا ميادة هيفاء سناء تغريد نسرين رباب
    unknown: نضال نهاد جهاد عصمت رجاء
    stems: السرح الغمر الدهم الزعل الرفد النجف الحمد الشهب الطرف العزم المهر الصقل الجدع الهيب القطف السند الرهو النمر
    endings: اني اوي وني ادي اشي وري
  iberian:
    countries: >-
      إسبانيا البرتغال البرازيل الأرجنتين المكسيك تشيلي كولومبيا بيرو الأوروغواي باراغواي فنزويلا الإكوادور بوليفيا
      كوبا إيطاليا هندوراس كوستاريكا
    m: ماتيو رامون إميليو داريو سيرجيو ماريانو رودريغو تياغو إرنستو غوستافو ريناتو ماوريسيو أوريليو ليساندرو
    f: إلينا مارتا سيلفيا أدريانا تيريزا مارينا سيسيليا دانييلا روزاريا نوريا إينيس غابرييلا
    unknown: أرييل أليكس
    stems: تالف مورد زامب سالد دورف مانز نافر غالد ترين هيرم سورب دالم غورم ميلد تورن سانف أرمن إسكر
    endings: يرو انو يدا ارو يني ادو ونا يرا
  japanese:
    countries: اليابان
    m: هيروكي تاكومي دايسكي ريوتا شينجي ماساتو نوبورو تاتسويا
    f: ساكورا ميساكي هاروكا ناتسومي أياكو ميغومي
    unknown: ماكوتو هيكارو
    stems: ناري هوشي تاني ميزو سومي هاني تسوكي ماكي شيرو نوري سازا تومي
    endings: زاكي مورا غاوا هارا زونو موتو شيما
  turkish:
    countries: تركيا أذربيجان
    m: إمره سركان أوزغور تولغا هاكان مراد أونور جنكيز إركان سلجوق
    f: إليف زينب ديلارا أصلي سيلين نازلي
    unknown: دنيز يشار
    stems: أكتاش ديمير تورنا سارت يلدر غوكت أوزال تشينار هازر دورم
    endings: لي أوغلو داغ تان سوي
  persian:
    countries: إيران أفغانستان طاجيكستان
    m: داريوش مهرداد سياوش رامين آرش هوشنك نويد سهراب
    f: شيرين مهتاب نسرين آزاده سيمين ترانه
    unknown: مهر نيك
    stems: مهرز دارس سرمد زرند نيرم شهرز تيرد هرمز
    endings: اني ابادي يان زاده بور
  south_asian:
    countries: الهند باكستان بنغلاديش نيبال سريلانكا
    m: أرجون راهول سانجاي ديباك أنيل موهان راجيش سونيل نافين أشوك
    f: أنيتا ميرا سونيتا ديبا ريخا شيلا
    unknown: سومان أمان
    stems: مانج دارش سورن نارغ تيلم هاريد ماهند راغن
    endings: كار اني يكار وال انت
  east_asian:
    countries: الصين تايوان كوريا_الجنوبية كوريا_الشمالية فيتنام
    m: تشين هوانغ تشانغ سونغ هان تشو يانغ تانغ
    f: تشين هوانغ تشانغ سونغ هان تشو يانغ تانغ
    unknown: تشين هوانغ تشانغ سونغ هان تشو يانغ تانغ
    stems: مين جين شيان يون هوا جونغ دونغ شو
    endings: هاو سيك لان يي تاي وي
  african:
    countries: >-
      نيجيريا غانا الكاميرون السنغال ساحل_العاج كينيا أوغندا تنزانيا زامبيا زيمبابوي أنغولا توغو غينيا إثيوبيا ليبيريا
    m: صامويل إيمانويل جوزيف موسى إسحاق ديفيد سولومون غيديون دانيال إبينيزر
    f: غريس إستير ميرسي جويس روث ديبورا
    unknown: سيمبا تيندا
    stems: أودوم مبال نغور أوتين موسان أديم نداب تامب
    endings: ونغو يلي ورو انغا يبي
  other:
    countries: ""
    m: مارتن إدغار أنطون دينيس روبرت هوغو أوسكار سيمون إميل تيودور مارسيل أدريان ستيفان نوربرت إدموند غريغور
    f: هيلينا إيرينا نورا مونيكا سوزانا إيفا مارغو ناتالي سونيا تانيا إيلزا ميريام
    unknown: أليكس ساشا روبن دومينيك
    stems: هالد دورم تيرن مالك زيلد ستور غريم نورف هارف درين سيلم تالب ماند غالم دانف هولم أرند إلف
    endings: ون ين مان ورد سون يك ارد تون لر

# A title is a noun and a genitive.
title_nouns: >-
  ظلال أصداء حارس رسائل مفاتيح خرائط أسرار دفاتر نوافذ غبار همس رماد مرايا ساعي عازف وريث قناديل أجراس مواسم جسور
  أطياف سلالم مرافئ حكايات
title_genitives: >-
  الميناء_البعيد الشتاء_الأخير الغابة_الصامتة المحطة_المهجورة النهار_القصير البيت_المائل الضفة_الأخرى المطر_الأزرق
  الليلة_السابعة الطاحونة_القديمة الرصيف_الخالي الصيف_المنسي المنارة_المطفأة الحديقة_المغلقة الريح_الباردة
  القطار_المتأخر الجزيرة_الغارقة الفجر_الرمادي التلال_النائية الساعة_المكسورة

# A name keeps its first word if that is one of these, or its class's noun.
head_nouns: >-
  نادي ملعب استاد ستاد جامعة كلية معهد مدرسة أكاديمية شركة مجموعة مؤسسة بنك مصرف مصنع دار متحف مسجد جامع قصر قلعة
  كنيسة كاتدرائية برج مدينة بلدة قرية بلدية ولاية محافظة مقاطعة منطقة إقليم ناحية مديرية قضاء حي مخيم جزيرة جزر نهر
  وادي جبل جبال قمة بحيرة بحر خليج مركز مكتبة مسرح فندق مطار جمعية قناة صحيفة مستشفى
# These parts of a name identify nothing, so they may stay in a text. They are compared without the article.
generic_words: >-
  كرة قدم رياضي رياضية رياضات فريق منتخب اتحاد وطني وطنية دولي دولية عام عامة دولة جمهورية مملكة إمارة سلطنة متحدة
  ولايات ديمقراطية شعبية عربي عربية إسلامية شمال جنوب شرق غرب وسط وسطى شمالي جنوبي شرقي غربي شمالية جنوبية شرقية
  غربية جديد جديدة كبرى كبير قديمة أول ثاني ثالث ثانية ملك ملكة أمير ملكي ملكية رئيس شيخ علوم تقنية تكنولوجيا هندسة
  فنون طب خاصة تقني بلدي أولمبي ثقافي سيدات يونايتد سيتي تاون سبور أرينا ستاديوم بارك ريال أتلتيكو أتليتيكو ديبورتيفو
  سبورتينغ كلوب إف سي سان سانت سانتا دي دو دا دوس ديل دل لا لو فان فون بن ابن بنت أبو عبد الله آل الدين جونيور فيلم
  كتاب رواية قصة
# After these, a part of a name is the place that the entity is named after.
place_nouns: مدينة بلدة قرية بلدية ولاية محافظة مقاطعة منطقة إقليم ناحية جزيرة عاصمة العاصمة حي في من
# After these, a word that is both a country and its nisba (سورية) is the country.
genitive_heads: شمال جنوب شرق غرب وسط شمالي جنوبي شرقي غربي عاصمة منتخب دولة

# A clause with one of these may give another name of its subject, or explain the name.
naming_words: >-
  اسم اسمه اسمها باسم الاسم أسماء بأسماء مسمى بمسمى تسمية تسميته تسميتها التسمية يسمى تسمى سمي سميت يسميها يسميه لقب
  بلقب لقبه لقبها يلقب تلقب الملقب الملقبة ملقب لقبت كنيته يكنى يعرف تعرف عرف عرفت المعروف المعروفة معروف معروفة
  يدعى تدعى اختصارا تختصر يختصر رسميا تكتب يكتب تنطق ينطق تلفظ نطق تعني يعني معناها معناه حرفيا يطلق أطلق بعنوان
  الشهير الشهيرة شهرته يشار أسموها أسموه سموها سموه أسماها أسماه سماها سماه أسمتها سمتها أطلقوا أطلقت وهوالاسم
# A clause with one of these dates something in a way that a shift of the years would contradict.
era_words: قرن القرن القرنين عقد العقد الخمسينات الستينات السبعينات الثمانينات التسعينات ستينيات سبعينيات تسعينيات الألفية
year_words: عام سنة العام لعام لسنة سنوات عامي مواليد موسم
