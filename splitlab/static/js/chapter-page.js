// A chapter's page: each import listens to the chapter and looks after one part of the screen.
import "splitlab/controls";
import "splitlab/stage";
import "splitlab/pager";
import "splitlab/lesson-panel";
import "splitlab/predict";
import "splitlab/stage-layout";
import "splitlab/tasks";
import "splitlab/questions";
