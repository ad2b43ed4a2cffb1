from tests.exploring.tables import visits

visits().to_csv("visits.csv", index=False)
