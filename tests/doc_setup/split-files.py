from tests.doc_setup import visits

visits().to_csv("visits.csv", index=False)
