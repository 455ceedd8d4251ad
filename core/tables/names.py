"""What a column's name says about it. Names are compared word by word, whatever their case and accents."""

import re
import unicodedata
from functools import lru_cache


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_EPOCH = _set("epoch epochs ep epoche epoque epoca")
_STEP = _set("step steps timestep timesteps iteration iterations iter iters itr it")
_LESSER_STEP = _set("batch batches minibatch update updates round episode generation")
_AROUND_A_COUNTER = _set("global trainer train training current total n no nr num number idx index id count")
_CLOCK = _set("time timestamp walltime date datetime runtime elapsed")
_AROUND_A_CLOCK = _set("wall relative process created at stamp s sec secs seconds ms")
_ID = _set("id ids idx index uid uuid rowid unnamed")
_BOOKKEEPING = _set("row no nr sample example image img file filename path fold kfold seed weight")

LOSS = _set("loss losses cost nll xent ce bce crossentropy entropy logloss mlogloss objective elbo perte verlust")
ERROR = _set("error errors err mse rmse mae mape perplexity ppl wer cer")
RATE = _set("lr rate momentum")
_OTHER_METRIC = _set("acc accuracy accuracies auc f precision recall map iou dice bleu reward return lr norm")
TRAINING = _set("train training trn tr")
VALIDATION = _set("val valid validation validate eval evaluation dev")
TEST = _set("test testing")

_TRUTH = _set("true truth groundtruth ytrue ytest actual actuals gt gold real observed obs expected reference measured")
_LABEL = _set("label labels class classes category target targets y outcome")
_AROUND_A_LABEL = _set("id idx index name names value values ground test val valid correct encoded str text")
_PREDICTED = _set(
    "pred preds predict predicted prediction predictions ypred yhat hat output outputs "
    "estimate estimated forecast fitted guess oof"
)
PROBABILITY = _set("p pr prob probs proba probas probability probabilities yprob softmax sigmoid posterior")
LOGIT = _set("logit logits logprob logprobs logp odds")
SCORE = _set("score scores decision")
CONFIDENCE = _set("conf confidence certainty")
_OF_A_CLASS = _PREDICTED | PROBABILITY | LOGIT | SCORE | CONFIDENCE | _set("class label z")


@lru_cache(maxsize=20_000)
def words(name: str) -> frozenset[str]:
    """`val` and `loss`, from val_loss, valLoss, "Val. Loss" or VAL/LOSS2."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name[:300]) if not unicodedata.combining(char))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower()
    return frozenset(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z]{2})(?=loss)", " ", spaced)))


def _only(name: str, needed: frozenset[str], allowed: frozenset[str]) -> bool:
    return bool(words(name) & needed) and words(name) <= needed | allowed


def is_epoch(name: str) -> bool:
    return _only(name, _EPOCH, _AROUND_A_COUNTER)


def step_rank(name: str) -> int:
    """0 unless the column counts steps. Of several that do, the highest is the axis."""
    if _only(name, _STEP, _AROUND_A_COUNTER):
        return 3 if "global" in words(name) else 2
    return int(_only(name, _LESSER_STEP, _AROUND_A_COUNTER))


def is_counter(name: str) -> bool:
    return is_epoch(name) or step_rank(name) > 0


def is_clock(name: str) -> bool:
    return _only(name, _CLOCK, _AROUND_A_CLOCK)


def is_id(name: str) -> bool:
    return name == "#" or (bool(words(name) & _ID) and not (truth_rank(name) or is_prediction(name) or is_metric(name)))


def is_bookkeeping(name: str) -> bool:
    """Says which example a row is, or when it was scored."""
    return is_id(name) or is_counter(name) or is_clock(name) or _only(name, _BOOKKEEPING, _set("name number num"))


def is_metric(name: str) -> bool:
    return bool(words(name) & (LOSS | ERROR | _OTHER_METRIC))


def is_of_a_log(name: str) -> bool:
    return is_counter(name) or is_metric(name) or _only(name, TRAINING | VALIDATION | TEST, SCORE)


def is_prediction(name: str) -> bool:
    """Holds a model's output, of any kind."""
    return bool(words(name) & (_PREDICTED | PROBABILITY | LOGIT)) and not words(name) & (LOSS | ERROR | {"correct"})


def is_verdict(name: str) -> bool:
    """Named as the prediction itself, like y_pred, and not as a probability or score."""
    return is_prediction(name) and not words(name) & (PROBABILITY | LOGIT | SCORE | CONFIDENCE)


def is_score(name: str) -> bool:
    return is_prediction(name) or bool(words(name) & (SCORE | CONFIDENCE))


def marks_a_class(affix: str) -> bool:
    """Whether this, beside a class's name, makes a column that class's score: prob_, _logit, class."""
    return bool(words(affix) & _OF_A_CLASS) and not words(affix) & _TRUTH


def truth_rank(name: str) -> int:
    """0 unless the column may hold the truth: 3 for y_true, 2 for "Actual price", 1 for label."""
    if is_score(name) or is_metric(name):
        return 0
    if words(name) & _TRUTH or words(name) == {"y", "test"}:
        return 3 if words(name) <= _TRUTH | _LABEL | _AROUND_A_LABEL else 2
    return int(_only(name, _LABEL, _AROUND_A_LABEL))


def is_about_classes(name: str) -> bool:
    return bool(words(name) & {"label", "labels", "class", "classes", "category"})


def is_known(name: str) -> bool:
    """Would be at home in a header. True and False are more often data."""
    if name.lower() in ("true", "false") or len(words(name)) > 5:
        return False
    return name.lower() == "x" or bool(truth_rank(name)) or is_bookkeeping(name) or is_of_a_log(name) or is_score(name)
