"""The column names that suggest a role, including those of the rows download."""

import re

LABEL_NAME = re.compile(
    r"(?i)(.*[ _.])?(labels?|class(es)?|species|cluster|category|group|variety|klasse|classe)"
    r"([ _.]?(id|name))?|target|type|类别|标签|分类|种类"
)
# Preferred to the other label names, which also fit covariates such as "age group".
PRIMARY_LABEL_NAME = re.compile(r"(?i)(.*[ _.])?labels?|class(es)?|species|target")
ID_NAME = re.compile(
    r"(?i:(.*[ _.])?(id|index|idx)|id[ _].*|row([ _.]?(names?|number|no))?|no\.?|nr\.?|#"
    r"|unnamed: \d+|__index_level_\d+__|序号|编号|学号)|.*[a-z]I[dD]"
)
DOMAIN_NAME = re.compile(r"(?i)(sample[ _])?domain|域")
# Columns that record when, or on whom, a measurement was made.
DESIGN_NAME = re.compile(
    r"(?i)(year|yr|month|week|day|date|trial|subject|subj|participant|patient|speaker|sample"
    r"|specimen|session|visit|run|rep|replicate|repetition|block|batch|plot|site|fold|obs"
    r"|student|case|timestamp|jahr|année|año)([ _.]?(no\.?|nr\.?|num|number|#))?"
    r"|(.*[ _.])?(code|zip|no\.?|nr\.?)|.*nummer|年份?|月份?|日期|批次"
)

# The columns that the rows download appends, and the values of SET_COLUMN.
RESULT_NAME = re.compile(r"itss_(set|cluster|class|unused_because|(membership|typicality)_[A-Z]+)")
SET_COLUMN, CLASS_COLUMN = "itss_set", "itss_class"
TARGET_SET, SOURCE_SETS, UNUSED_SET = "target", ("source", "labelled source"), "unused"
