import json
import subprocess
import sys

import pytest
from msgspec import structs

from acqad import evaluate
from acqad.comprehension.readers import training
from acqad.comprehension.readers.prediction_file import write_predictions
from acqad.comprehension.readers.settings import ReaderSettings
from acqad.comprehension.readers.training import train_reader
from acqad.dataset.record import TIE, YES
from acqad.runtime.errors import AcqadError
from tests.support import records
from tests.support.models import make_birth_rows, write_encoder, write_squad

# Both questions about a context fall on one side, or a reader could learn the answer by the context.
TRAIN_ROWS, TEST_ROWS = (
    [row for index, row in enumerate(make_birth_rows()) if bool(index // 2 % 5) == is_training]
    for is_training in (True, False)
)


@pytest.fixture(params=["encoder", "bidaf"])
def settings(request, torch):
    if request.param == "bidaf":
        vectors = request.getfixturevalue("vectors")
        return ReaderSettings(reader="bidaf", vectors=vectors, batch_size=8, epochs=7, learning_rate=2e-3)
    return ReaderSettings(model=request.getfixturevalue("tiny_encoder"), batch_size=8, epochs=25, learning_rate=3e-3)


@pytest.fixture
def train_file(tmp_path):
    return write_squad(tmp_path / "seen.json", TRAIN_ROWS)


@pytest.fixture
def held_out_file(tmp_path):
    return write_squad(tmp_path / "unseen.json", TEST_ROWS)


def read_weights(directory):
    return (directory / "weights.safetensors").read_bytes()


def test_reader_generalizes_to_held_out_questions(settings, train_file, held_out_file, tmp_path):
    manifest = train_reader([train_file], tmp_path / "reader", settings, dev=held_out_file)
    write_predictions(tmp_path / "reader", held_out_file, tmp_path / "answers.json")
    answers = json.loads((tmp_path / "answers.json").read_bytes())
    is_correct = [answers[question_id] == gold for question_id, _, _, (gold,) in TEST_ROWS]
    assert sum(is_correct) / len(is_correct) > 0.9
    assert manifest.scores[0].em == pytest.approx(100 * sum(is_correct) / len(is_correct), abs=0.01)


def test_a_reader_learns_yes_no_ties_twins_and_supporting_sentences(settings, tmp_path):
    yes = structs.replace(records.YES_NO, id="yes", question="هل الأردن دون مصر؟", answer=YES)
    tie = structs.replace(records.LARGER, id="tie", question="قارن بينهما", answer=TIE, answer_type="equality")
    questions = [records.BRIDGE, records.TWIN, records.LARGER, records.YES_NO, yes, tie]
    dataset = records.write_dataset(tmp_path / "dataset", {"train": [*questions, records.COUNT], "test": questions})
    if settings.model:
        text = " ".join([*(q.question for q in questions), *(s for lines in records.TEXTS.values() for s in lines)])
        settings = structs.replace(settings, model=write_encoder(tmp_path / "encoder", text.split()))
    train_reader([dataset], tmp_path / "reader", structs.replace(settings, epochs=150 if settings.model else 45))
    write_predictions(tmp_path / "reader", dataset, tmp_path / "answers.json")
    predicted = json.loads((tmp_path / "answers.json").read_bytes())
    assert predicted["answer"] == {question.id: question.answer for question in questions}
    for question in (records.BRIDGE, records.LARGER):
        assert sorted(map(tuple, predicted["sp"][question.id])) == sorted(question.supporting_facts)
    assert evaluate(dataset / "test.json", tmp_path / "answers.json").as_json()["em"] == 100


def test_one_paragraph_reader_learns_from_separate_passages(torch, settings, tmp_path):
    from acqad.comprehension.readers.network import ReaderNetwork

    questions = [records.BRIDGE, records.YES_NO]
    dataset = records.write_dataset(tmp_path / "dataset", dict.fromkeys(("train", "dev", "test"), questions))
    passage_counts = set()

    def record_passage_count(module, inputs):
        if isinstance(module, ReaderNetwork):
            passage_counts.update(len(window.example.passages) for window in inputs[0])

    with torch.nn.modules.module.register_module_forward_pre_hook(record_passage_count):
        train_reader(
            [dataset], tmp_path / "reader", structs.replace(settings, one_paragraph=True, epochs=60), dev=dataset
        )
        write_predictions(tmp_path / "reader", dataset, tmp_path / "answers.json")
    assert passage_counts == {1}
    assert json.loads((tmp_path / "answers.json").read_bytes())["answer"] == {q.id: q.answer for q in questions}


def test_a_long_context_is_read_in_windows_and_an_impossible_question_gets_no_answer(settings, tmp_path):
    filler = "ثم عمل سنوات. " * 20
    rows = [
        (question_id, filler + context + " " + filler, question, answers)
        for question_id, context, question, answers in make_birth_rows()[:48:2]
    ]
    rows += [(f"none-{index}", filler[: 14 * index], "أين ولد كريم؟", None) for index in range(1, 9)]
    data = write_squad(tmp_path / "long.json", rows, "v2.0")
    manifest = train_reader([data], tmp_path / "reader", structs.replace(settings, window=48), dev=data)
    assert manifest.kinds == ["noanswer"]
    assert manifest.scores[0].em > 90


def test_weights_depend_on_the_seed_but_not_on_resuming(settings, held_out_file, tmp_path, monkeypatch, capsys):
    from acqad.comprehension.readers import training_loop

    settings = structs.replace(settings, epochs=2)
    train_reader([held_out_file], tmp_path / "unbroken", settings)
    train_reader([held_out_file], tmp_path / "other", structs.replace(settings, seed=1))
    step, allowed = training_loop._run_step, iter(range(5))

    def interrupted(*args):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return step(*args)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training_loop, "_run_step", interrupted)
        train_reader([held_out_file], tmp_path / "resumed", settings, checkpoint_every=3)
    assert not (tmp_path / "resumed").exists()
    train_reader([held_out_file], tmp_path / "resumed", settings)
    assert "Resuming at step 3 of 8" in capsys.readouterr().err
    assert read_weights(tmp_path / "resumed") == read_weights(tmp_path / "unbroken") != read_weights(tmp_path / "other")
    assert not list(tmp_path.glob(".*"))


def test_continued_training_leaves_frozen_layers_unchanged(tiny_encoder, held_out_file, tmp_path):
    from safetensors.torch import load_file

    train_reader([held_out_file], tmp_path / "first", ReaderSettings(model=tiny_encoder, epochs=1))
    train_reader(
        [held_out_file], tmp_path / "second", ReaderSettings(start_from=str(tmp_path / "first"), freeze=1, bf16=True)
    )
    first, second = (load_file(tmp_path / name / "weights.safetensors") for name in ("first", "second"))
    changed = {".".join(name.split(".")[:4]) for name in first if not first[name].equal(second[name])}
    assert {name for name in changed if name.startswith("encoder")} == {"encoder.encoder.layer.1"}


def test_the_commands_train_with_a_learning_curve_and_predict(cli, tiny_encoder, held_out_file, tmp_path):
    out, dataset = tmp_path / "reader", records.write_dataset(tmp_path / "dataset")
    printed = cli(
        "train", held_out_file, "--model", tiny_encoder, "--dev", held_out_file, "--learning-curve", "--out", out
    )
    assert {line.split()[0] for line in printed.stderr.splitlines()} == {"encoder", "Training", "Step"}
    assert [line.split(":")[0] for line in printed.stdout.splitlines()[1:5]] == [
        "25% (7 questions)",
        "50% (13 questions)",
        "75% (20 questions)",
        "100% (26 questions)",
    ]
    assert (out / training.PLOT_FILE).read_bytes().startswith(b"\x89PNG")
    cli("predict", out, dataset, "--split", "dev", "--one-paragraph", "--out", tmp_path / "answers.json")
    scores = json.loads(cli("evaluate", dataset, tmp_path / "answers.json", "--json").stdout)
    assert scores["count"] == 3 and "sp_f1" in scores


@pytest.mark.parametrize("command", [["train"], ["translate"], ["predict", "reader"]])
def test_missing_extra_error_names_the_install_command(command, held_out_file, tmp_path):
    code = "import sys; sys.modules['torch'] = None; from acqad.cli import main; main()"
    arguments = [sys.executable, "-P", "-c", code, *command, held_out_file, "--out", tmp_path / "out"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "pip install '.[comprehension]'" in result.stderr


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"reader": "bidaf", "model": None}, {}, "BiDAF needs --vectors"),
        ({"vectors": "x.vec"}, {}, "--vectors is not a setting of --reader encoder"),
        ({"epochs": 0}, {}, "--epochs must be above 0"),
        ({"window": 513}, {}, "from 32 to 512 tokens"),
        ({"model": "./no/such/directory"}, {}, "cannot load this model"),
        ({"learning_rate": 1e30}, {}, "diverged"),
        ({}, {"curve": True}, "needs --dev"),
        ({}, {"device": "abacus"}, "not a device"),
        ({}, {"device": "cuda:99"}, "no such device"),
    ],
)
def test_invalid_settings_are_refused(changes, options, message, tiny_encoder, held_out_file, tmp_path):
    with pytest.raises(AcqadError, match=message):
        train_reader(
            [held_out_file], tmp_path / "reader", ReaderSettings(**{"model": tiny_encoder} | changes), **options
        )
    assert [path.name for path in tmp_path.iterdir()] == [held_out_file.name]


def test_corrupt_weights_error_names_the_file(tiny_encoder, held_out_file, tmp_path):
    train_reader([held_out_file], tmp_path / "reader", ReaderSettings(model=tiny_encoder, epochs=0.1))
    (tmp_path / "reader/weights.safetensors").write_bytes(read_weights(tmp_path / "reader")[:999])
    with pytest.raises(AcqadError, match=r"weights\.safetensors: damaged"):
        write_predictions(tmp_path / "reader", held_out_file, tmp_path / "answers.json")


def test_out_of_memory_error_is_one_line_and_keeps_the_checkpoint(torch, tiny_encoder, held_out_file, tmp_path, capsys):
    from acqad.comprehension.readers.network import ReaderNetwork

    settings, out, remaining_batches = ReaderSettings(model=tiny_encoder), tmp_path / "reader", iter(range(4))

    def exhaust_memory(module, _):
        if isinstance(module, ReaderNetwork) and next(remaining_batches, None) is None:
            raise torch.OutOfMemoryError("CUDA out of memory")

    def assert_memory_error(function, *arguments, **options):
        hook = torch.nn.modules.module.register_module_forward_pre_hook(exhaust_memory)
        with hook, pytest.raises(AcqadError, match=r"^out of GPU memory.*--device cpu$"):
            function(*arguments, **options)

    assert_memory_error(train_reader, [held_out_file], out, settings, checkpoint_every=3)
    train_reader([held_out_file], out, settings, device="cpu")
    assert "Resuming at step 3 of 6" in capsys.readouterr().err
    assert_memory_error(write_predictions, out, held_out_file, tmp_path / "answers.json")
    assert not (tmp_path / "answers.json").exists()
