# The order of the course. An entry is a folder in chapters/ or a page of splitlab/web/pages/.
# The chapters that are not optional are the core route. Each offers the optional entries after it as "Go deeper".
- part: Why we split data
  entries:
    - {slug: start, title: "Apple or pear? The story of a split", summary: "Learn why a model must be scored on rows that it has never seen."}
    - {slug: three-sets, optional: true, title: "Underfitting and overfitting", summary: "Change a model's flexibility and its training rows, and read a learning curve."}
- part: How much to trust a score
  entries:
    - {slug: holdout, title: "One split can be lucky", summary: "The score changes with every split. Cross-validation makes it steadier."}
    - {slug: folds, optional: true, title: "Kinds of folds", summary: "See what each of scikit-learn's splitters does to your rows."}
    - {slug: sizing, optional: true, title: "How many test rows?", summary: "A small test set gives an uncertain score. Find the size that you need."}
    - {slug: optimism, title: "The optimism curve", summary: "The more models you compare, the more luck there is in the winner's score."}
    - {slug: sealed-test, optional: true, title: "The sealed test set", summary: "Tune a model as much as you like, and then score it on the test set once."}
    - {slug: nested, optional: true, title: "Nested cross-validation", summary: "Get a fair score for a whole hyperparameter search."}
- part: The split must match the use
  entries:
    - {slug: accounts, title: "Accounts on both sides", summary: "If a customer is in both sets, the model can look up the answer."}
    - {slug: groups, optional: true, title: "Rows from the same person", summary: "A model can recognise people without learning anything about them."}
    - {slug: space, optional: true, title: "Neighbours on a map", summary: "Places that are close together have similar answers."}
    - {slug: time, title: "Training on the future", summary: "When the rules change over time, a shuffled split has already seen the new ones."}
    - {slug: visits, optional: true, title: "Patients over time", summary: "Four splits of the same visits answer four different questions."}
    - {slug: rare-class, title: "When a class is rare", summary: "A random test set can miss the rows that you care about."}
- part: Leaks that no splitter stops
  entries:
    - {slug: preprocessing, title: "Preprocessing can leak", summary: "A step that learns from the data must see only the training rows."}
    - {slug: duplicates, optional: true, title: "Copies across the split", summary: "A test row is not new if a copy of it was in training."}
    - {slug: target-leak, title: "Columns from the future", summary: "A column is only useful if you have it when you predict."}
    - {slug: detective, optional: true, title: "Leak detective", summary: "A score looks good. Find out whether you can trust it."}
- part: Your own data
  entries:
    - {slug: your-data, title: "On your own table", summary: "Run the same experiments on any table, and take the right split home."}
    - {slug: real-data, optional: true, title: "On real data", summary: "Measure the same mistakes on four public data sets."}
    - {slug: chooser, optional: true, title: "Choose your split", summary: "Answer a few questions, and get a splitter, code and a plan."}
    - {slug: code-lab, optional: true, title: "Code lab", summary: "Write the splitters yourself, in Python, in this page."}
    - {slug: audit, optional: true, title: "Audit your split", summary: "Bring a table, and find out whether its score is honest."}
- part: Reference
  entries:
    - {slug: glossary, optional: true, title: "Glossary and sources", summary: "Look up a term, and find out what to read next."}
    - {slug: progress, optional: true, title: "Your progress", summary: "See what you have done, and take it to another device."}
    - {slug: teach, optional: true, title: "For teachers", summary: "Build a lesson, set homework, or ask the room."}
