import runpy

from numpy.testing import assert_allclose, assert_array_equal

from itss.experiments.runner import run_itss
from itss.export.script import generate_script


def test_script_reproduces_run(experiment, tmp_path):
    script = tmp_path / "run.py"
    script.write_text(generate_script(*experiment), "ascii")
    namespace, run = runpy.run_path(str(script)), run_itss(*experiment)
    assert_array_equal(namespace["model"].center_history_, run.result.center_history)
    assert_allclose(namespace["centers"], run.dataset.convert_to_user_units(run.result.centers))
    assert namespace["class_names"] == list(run.dataset.class_names)
