feature: A column that a model uses to make its prediction, such as a fruit's weight. In code, the table of features is called X.
label: The answer that a model must predict for a row, such as apple or pear. It is also called the target. In code, the labels are called y.
class: One of the possible labels, when the label is a category. Apple and pear are two classes.
training set: The rows that a model learns from. You may look at them as often as you like.
validation set: The rows on which you compare models and choose one. The winner's score on these rows tends to be too high, so report its score on the test set.
test set: Rows that you keep aside until you have made every choice, and then score once. That score estimates how well the model does on new rows of the same kind.
holdout: One split of the data into rows for training and rows for scoring. The word is also used for the rows that are scored.
accuracy: The share of rows for which a model gives the right answer.
generalisation: How well a model does on new rows, which it did not learn from. A test score is an estimate of it.
hyperparameter: A setting of a model that you choose before training, such as the depth of a tree. The model does not learn it from the training rows. Trying several values and keeping the best one is called tuning.
underfitting: A model underfits when it is too simple to learn the real pattern. It then does badly on the training rows and on new rows.
overfitting: A model overfits when it learns the noise in its training rows, and so does worse on new rows than a simpler model would. A training score that is higher than the validation score does not prove this by itself.
learning curve: A plot of the training score and the validation score against the number of training rows. It shows whether more rows are likely to help.
cross-validation: A way to score a model on every row. You cut the rows into k parts, called folds. You score each fold with a model that was trained on the other folds, and take the average of the k scores.
fold: One of the k parts of the data in cross-validation. Each fold is scored once. The folds act as a validation set if you use their score to choose a model, and as a test set if you do not.
nested cross-validation: Cross-validation of a whole hyperparameter search. An inner loop chooses the hyperparameters. An outer loop scores the chosen model on rows that the search did not use.
out-of-fold prediction: A prediction for a row, made by the model that was trained without that row's fold.
bootstrap: A way to make a new sample by drawing n rows from a table of n rows, where the same row can be drawn more than once. On average, about 37% of the rows are not drawn. They are called out-of-bag rows.
stratified split: A split that gives every set the same mix of classes, as nearly as whole rows allow.
grouped split: A split that keeps all the rows of one person, account or place in the same set.
unit of independence: The thing that several related rows have in common, such as the patient who made several visits. If the model will be used on new patients, keep all the rows of each patient in one set.
leakage: Data leakage happens when a model is trained, chosen or scored with information that it will not have in real use. It usually makes the score too good.
target leak: A feature that reveals the label, because it is filled in or changed after the moment when the prediction is needed. It is also called target leakage.
preprocessing: Any step that prepares the data before a model learns from it, such as scaling numbers, filling in missing values or selecting features.
pipeline: A list of preprocessing steps and a model, joined into one object. Every step learns only from the rows that you fit the pipeline on, so fit it on the training rows.
train/serve skew: A feature is computed in one way for the training table, and in another way when the model is in real use.
contamination: The questions of a benchmark, or near copies of them, are in the data that a model was trained on.
embedding: A list of numbers that a trained neural network computes for a text or a picture. Two items with a similar meaning get similar lists.
empirical risk: A model's average error on the rows that you have. Training makes it lower, but what matters is the error on new rows.
optimism: How much higher a reported score is than the same model's score on new data, on average over many repeats. In a single run, the reported score can be the lower one.
winner's curse: When you choose the highest of many noisy scores, that score tends to be too high, because good luck helped it to win.
forking paths: The many small choices that an analyst makes after seeing results. Each choice is like trying one more model, even if only one model is reported.
evaluation budget: The number of choices that you can make with a set of rows before its score becomes too optimistic. For a test set it is zero, so score it once, after all your choices.
standard error: How much a score would change from one random sample of rows to another, measured as a standard deviation. With four times as many rows, it is half as large.
standard deviation: A measure of how spread out some numbers are. It is a typical distance between one of the numbers and their mean.
confidence interval: A range around an estimate. If you take many samples, and compute a 95% confidence interval from each, about 95% of those ranges contain the true value.
power: The chance that an experiment detects a real difference of a given size.
baseline: A simple rule that a model must beat to be useful. One baseline always answers with the most common label in the training rows. Also try the best simple rule that you know, such as repeating the last measurement.
drift: A change over time in the data, or in the rule that links the features to the label.
censoring: A row is censored when its label is not known, because the data collection stopped before the row's waiting period ended.
adversarial validation: A check in which you train a model to say which of two sets a row came from. If it can do that for people whose rows it has not seen, the two sets are different.
threshold: The value that turns a model's score for a row into a decision. The model flags the row as positive if its score is at or above the threshold.
confusion matrix: A table that counts the four results of a yes-or-no prediction. They are true positives (flagged, and positive), false positives (flagged, but negative), false negatives (not flagged, but positive) and true negatives (not flagged, and negative).
precision: The share of the flagged rows that are really positive. It is undefined if the model flags no rows.
recall: The share of the positive rows that a model flags. It is also called the true positive rate. It is undefined if there are no positive rows.
F1 score: One number that combines precision and recall. It is 2 × precision × recall ÷ (precision + recall), so it is high only when both are high.
ROC curve: A plot with one point for each threshold. It shows the share of positive rows that are flagged (the true positive rate) against the share of negative rows that are flagged (the false positive rate). ROC stands for receiver operating characteristic.
average precision: One number for how well a model ranks the rows. Sort the rows from the most likely positive to the least likely, note the precision at each positive row, and take the average. A perfect model scores 1. On a large set, guessing scores about the share of rows that are positive.
MAE: Mean absolute error. It is the average distance between the prediction and the true value, in the same units as the label. Lower is better.
decision tree: A model that asks a chain of yes-or-no questions about a row's features, and answers from the training rows that gave the same replies. A forest is the average of many different trees.
linear model: A model that multiplies each feature by a learned weight, and adds the results. It is called linear regression when it predicts a number, and logistic regression when it predicts a class.
nearest neighbour: A model that finds the most similar training row and copies its label (1-NN). It can also take a vote or an average of the k most similar rows (k-NN).
AUC: The area under the ROC curve. It is the chance that a model gives a random positive row a higher score than a random negative row, where a tie counts as half. Guessing scores 0.5, and a perfect model scores 1.
calibration: How well a model's predicted probabilities match what happens. Of the rows for which it predicts 20%, about 20% should be positive. A model can rank rows well and still be badly calibrated.
