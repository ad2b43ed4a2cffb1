from tests.doc_setup import visits

visits().to_excel("visits.xlsx", index=False)
