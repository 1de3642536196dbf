import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="PyTorch is not installed (the train extra has it)")

from models.batches import batches_of, planes_of_all, posed, varied  # noqa: E402
from models.fitting import Window  # noqa: E402
from models.inheritance import inherit  # noqa: E402
from models.losses import content_loss  # noqa: E402
from models.network import Reader  # noqa: E402
from models.optimising import DEVICE  # noqa: E402
from models.pages import random_example  # noqa: E402
from models.sheets import Stock  # noqa: E402
from scanner.vision.cells.network import WEIGHTS, Opinion, outputs_for  # noqa: E402
from scanner.vision.cells.planes import planes_of  # noqa: E402
from scanner.vision.cells.vocabulary import CONTENT, OUTPUTS, Content  # noqa: E402


@pytest.fixture(scope="module")
def batch():
    rng = np.random.default_rng(3)
    (only,) = batches_of([random_example(Stock(), 6, rng) for _ in range(16)])
    return only


def share_read_right(batch):
    read = [Opinion.of(outputs_for(pixels)).contents.argmax(axis=2) for pixels in batch["pixels"].cpu().numpy()]
    accepted = batch["contents"].cpu().numpy()
    return np.mean(accepted >> read & 1, where=accepted > 0)


def test_training_sees_the_planes_that_the_scanner_makes(batch):
    scanners = np.array([planes_of(pixels) for pixels in batch["pixels"].numpy()])
    differences = np.abs(planes_of_all(batch["pixels"]).numpy() - scanners)
    assert differences.mean() < 0.001 and differences.max() < 0.4  # a grey level may be rounded the other way


def test_a_pose_is_a_mirroring_and_then_quarter_turns(batch):
    turned = posed(batch, torch.arange(16) % 8)
    for name in ("pixels", "contents", "walls"):
        for index, grid in enumerate(batch[name].numpy()):
            assert np.array_equal(turned[name][index], np.rot90(grid[:, ::-1] if index % 8 >= 4 else grid, index))


def test_a_varied_grid_keeps_each_truth_with_its_pixels(batch):
    torch.manual_seed(0)
    other = varied({name: part.to(DEVICE) for name, part in batch.items()})
    assert (other["pixels"].cpu() != batch["pixels"]).flatten(1).any(dim=1).all()
    assert share_read_right(other) > share_read_right(batch) - 0.04


def test_a_reader_that_inherits_the_shipped_weights_reads_as_they_do(batch):
    net, planes = Reader(), planes_of_all(batch["pixels"])
    inherit(net, WEIGHTS, planes)
    inherited = net.eval()(planes)[..., CONTENT].argmax(dim=3).numpy()
    shipped = [outputs_for(pixels)[..., CONTENT].argmax(axis=2) for pixels in batch["pixels"].numpy()]
    assert np.mean(inherited == shipped) > 0.995


def test_a_window_forgets_its_oldest_shard(batch):
    window = Window(2)
    for number in range(3):
        window.add(number, [batch | {"zero": torch.full((16,), number)}])
    torch.manual_seed(0)
    assert set(window.draw(36 * 50)["zero"].tolist()) == {1, 2}


@pytest.mark.parametrize("either_way", [False, True])
def test_swapped_symbols_are_wrong_unless_nothing_says_which_is_which(either_way):
    outputs = 20 * torch.eye(OUTPUTS)[[Content.PRINTED_1, Content.PRINTED_0, Content.EMPTY]][None, None]
    contents = 1 << torch.tensor([[[Content.PRINTED_0, Content.PRINTED_1, Content.EMPTY]]])
    loss = content_loss(outputs, {"contents": contents, "either_way": torch.tensor([either_way])})
    assert (loss < 0.01) == either_way
