from typing import get_args

import pytest

from eval.reading_training import fit, shipped_cases
from locator.ocr.teasers import weighing


@pytest.mark.parametrize("question", get_args(weighing.Question))
def test_the_shipped_cases_give_the_shipped_weights(question):
    table = shipped_cases()[question]
    cases = [{name: column[row] for name, column in table.items()} for row in range(0, len(table["answer"]), 25)]
    assert weighing.Forest(fit(question, table)).chances(cases) == pytest.approx(
        weighing.judge(question, cases), abs=0.01
    )
