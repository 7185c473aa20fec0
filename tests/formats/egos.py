"""A large ego, for the tests and benchmarks of backups."""

import random


def described_ego(backups=0, skills=150):
    """Each skill has its own description. Between two backups the ego has raised one skill."""
    words = random.Random(1)
    rows = [
        {
            "name": f"Craft {number}",
            "attribute": "iq",
            "difficulty": "average",
            "points": 1,
            "rules": " ".join(words.randbytes(3).hex() for _ in range(32)),
        }
        for number in range(skills)
    ]
    stored = []
    for number in range(backups):
        stored.append({"label": f"day {number}", "ego": {"iq": 12, "skills": list(rows)}})
        raised = rows[number % skills]
        rows[number % skills] = {**raised, "points": raised["points"] + 1}
    return {
        "ruleset": "eclipse",
        "name": "Kestrel",
        "credits": 10**7,
        "ego": {"iq": 12, "skills": rows},
        "morphs": [{"id": "splicer", "name": "Splicer", "kind": "biomorph"}],
        "backups": stored,
    }
