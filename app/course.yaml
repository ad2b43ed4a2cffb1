# The order of the course. An entry is a folder in chapters/ or a page of splitlab/web/pages/.
- part: Start here
  entries:
    - {slug: start, title: "Apple or pear? The story of a split", summary: "Why a model needs rows that it has never seen, from the very beginning."}
- part: Why three sets
  entries:
    - {slug: three-sets, title: "Three sets, three jobs", summary: "A model that memorises looks perfect until it meets rows it has not seen."}
    - {slug: holdout, title: "One split is one draw", summary: "Split again and the score moves. Folds steady it."}
    - {slug: optimism, title: "The optimism curve", summary: "Try enough coin flips and one of them looks like a model."}
    - {slug: sealed-test, title: "The sealed test set", summary: "Tune as much as you like, then look once."}
- part: The split must match the use
  entries:
    - {slug: accounts, title: "Accounts on both sides", summary: "Shuffle the sales and the model can look up the answer."}
    - {slug: groups, title: "Rows from the same person", summary: "A model can recognise people without learning anything about them."}
    - {slug: time, title: "Training on the future", summary: "When the rules change, a shuffled split has already seen the new ones."}
    - {slug: space, title: "Neighbours on a map", summary: "Points close together share their answers."}
    - {slug: visits, title: "Patients over time", summary: "Four splits of the same visits answer four different questions."}
- part: How sure is the score
  entries:
    - {slug: rare-class, title: "When the class is rare", summary: "A random test set can miss the rows you care about."}
    - {slug: folds, title: "Kinds of folds", summary: "What each of scikit-learn's splitters does to your rows."}
    - {slug: nested, title: "Nested cross-validation", summary: "Score the search itself, not its winner."}
    - {slug: sizing, title: "How many test rows?", summary: "The fewer the rows, the less a score can tell you."}
- part: Leaks that no splitter stops
  entries:
    - {slug: preprocessing, title: "Steps that learn", summary: "Some steps leak badly if they see the test rows. Others barely do."}
    - {slug: target-leak, title: "Columns from the future", summary: "A column is only useful if you have it when you predict."}
    - {slug: duplicates, title: "Copies across the split", summary: "The test row is new, but its twin was in training."}
    - {slug: detective, title: "Leak detective", summary: "A score looks good. Find out whether it is."}
- part: Your own data
  entries:
    - {slug: your-data, title: "On your own table", summary: "Run the experiments of this course on any table, and take the right split home."}
    - {slug: real-data, title: "On real data", summary: "The same mistakes, priced on four public data sets."}
    - {slug: chooser, title: "Choose your split", summary: "Answer a few questions and get a splitter, code and a plan."}
    - {slug: code-lab, title: "Code lab", summary: "Write the splitters yourself, in Python, in this page."}
    - {slug: audit, title: "Audit your split", summary: "Bring a table and find out whether its score is honest."}
- part: Reference
  entries:
    - {slug: glossary, title: "Glossary and sources", summary: "The terms, a short history and where to read on."}
    - {slug: progress, title: "Your progress", summary: "What you have done, and a link that takes it to another device."}
    - {slug: teach, title: "For teachers", summary: "Build a lesson, set homework, or ask the room."}
