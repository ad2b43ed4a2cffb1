# The course, in order. Name one of SplitLab's chapters to keep it; what is not named is left out.
- part: Week 1
  entries:
    - start
    - {slug: my-data, title: "Our own data", summary: "A model that remembers, scored on wines it has not seen."}
    - {slug: holdout, title: "Split again"}
- part: Week 2
  entries: [optimism, accounts, time]
- part: Reference
  entries: [audit, glossary, progress, teach]
