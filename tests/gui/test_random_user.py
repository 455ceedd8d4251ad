"""Any exception, logged error or Qt warning fails these. `--actions 100000` makes the long run."""

import gc

import psutil

from support.random_user import RandomUser

LEAST_ACTIONS_FOR_MEMORY = 20_000
MOST_GROWTH_MB = 40


def test_nothing_that_a_user_does_goes_wrong(user, tmp_path, monkeypatch, request, faults, capsys):
    monkeypatch.setenv("CHALKPLOT_SOUND", "null")
    actions, seed = request.config.getoption("actions"), request.config.getoption("seed")
    monkey, megabytes = RandomUser(user, seed, tmp_path, monkeypatch), []
    for number in range(1, actions + 1):
        try:
            monkey.act()
            assert not faults, faults[0].exc_info[1]
        except BaseException as error:
            error.add_note(f"Action {number} of seed {seed}, after {list(monkey.recent)}")
            raise
        if number % 200 == 0:
            gc.collect()
            megabytes.append(psutil.Process().memory_info().rss / 1e6)
        if number % 5000 == 0:
            with capsys.disabled():
                print(f"{number:,} actions, {min(megabytes[-25:]):.0f} MB", flush=True)
    monkey.undo_everything()
    if actions >= LEAST_ACTIONS_FOR_MEMORY:
        # Caches fill at first, and a large scene comes and goes, so the lows of two late stretches are compared.
        quarter = len(megabytes) // 4
        assert min(megabytes[3 * quarter :]) - min(megabytes[2 * quarter : 3 * quarter]) < MOST_GROWTH_MB
