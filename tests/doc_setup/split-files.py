from splitlab.commands._main import main
from tests.doc_setup import visits

visits().to_csv("visits.csv", index=False)
main(["split", "visits.csv", "--target", "score", "--group", "patient", "--out", "visits.split.json"])
