from random import Random

from rulecore.lessons.progress import Progress, Standing


def learner(storage):
    def save(key, value):
        if value is None:
            del storage[key]
        else:
            storage[key] = value

    return Progress(storage, save)


def test_two_right_answers_master_an_exercise_and_a_miss_undoes_it():
    progress, seen = learner({}), []
    for right, hinted in [
        (True, False),
        (True, True),
        (True, False),
        (False, False),
        (True, False),
    ]:
        progress.answered("a", right=right, hinted=hinted)
        seen.append(progress.standing("a").name)
    assert seen == ["KNOWN", "KNOWN", "MASTERED", "MISSED", "KNOWN"]


def test_what_was_missed_comes_back_after_two_others():
    progress, asked, random = learner({}), [], Random(1)
    for _ in range(4):
        asked.append(progress.next_of("abcdef", asked, random))
        progress.answered(asked[-1], right=len(asked) > 1)
    assert len(set(asked[:3])) == 3
    assert asked[3] == asked[0]


def test_what_was_missed_is_first_on_the_next_visit():
    storage = {}
    learner(storage).answered("d", right=False)
    assert learner(storage).next_of("abcdef", [], Random(1)) == "d"


def test_a_lone_exercise_is_asked_again():
    assert learner({}).next_of("a", ["a", "a"], Random(1)) == "a"


def test_two_open_pages_keep_each_others_work():
    storage = {}
    one, other = learner(storage), learner(storage)
    one.finish("epic", "criticals")
    other.answered("a", right=True)
    assert learner(storage).finished("epic", "criticals")
    assert learner(storage).standing("a") is Standing.KNOWN


def test_a_reset_forgets_only_the_learning():
    storage = {"theme": "dark"}
    progress = learner(storage)
    progress.answered("a", right=True)
    progress.reset()
    assert storage == {"theme": "dark"}
    assert not progress


def test_a_damaged_entry_counts_as_new():
    assert learner({"learn:a": "<b>"}).standing("a") is Standing.NEW
