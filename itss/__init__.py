"""Transfer fuzzy clustering with few labels (ITSS-FPCM)."""

from itss.cluster.domains import stack_domains
from itss.cluster.estimators import FCM, FPCM, ITSSFPCM, SSFPCM, TSSFPCM
from itss.io import read_table
from itss.model_selection.auto.estimator import AutoITSSFPCM
from itss.model_selection.sweep import sweep

__all__ = [
    "FCM",
    "FPCM",
    "ITSSFPCM",
    "SSFPCM",
    "TSSFPCM",
    "AutoITSSFPCM",
    "read_table",
    "stack_domains",
    "sweep",
]
