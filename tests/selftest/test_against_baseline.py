"""A good board's report is the only reference for a compiled model."""

import json

from doctor import write
from systems import FAULTY


def test_other_outputs_of_a_compiled_model_are_worse(selftest, files, generated_models):
    def run(behaviour, *more):
        return selftest(*FAULTY, "--option", f"compiled={behaviour}", "--model", "/mnt/ethos_u.tflite", *more)

    write(files / "good.json", json.dumps(run("hash")))
    assert run("hash", "--baseline", "/mnt/good.json")["status"] == 0
    assert run("other-hash")["status"] == 0
    result = run("other-hash", "--baseline", "/mnt/good.json")
    assert result["status"] == 1
    assert (result["findings"][0]["rule"], result["findings"][0]["change"]) == ("baseline.outputs-differ", "worse")
