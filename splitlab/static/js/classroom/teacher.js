// What the teacher's own page and their bar on the other pages share.
import { notice } from "splitlab/page";
import { call } from "splitlab/wire";

/** A listener that runs an action, and shows its failure as a notice. A double click is one step. */
export const attempt = (action) => async (event) => {
  if (event?.detail > 1) return;
  notice("round");
  await action().catch((error) => notice("round", error.message));
};

export async function invitation(code) {
  const found = await call("invitation", { url: location.origin + location.pathname.replace(/\/$/, ""), code });
  return { ...found, typed: found.url.replace("http://", "") };
}

/** A link to this query that keeps the open page's lesson and projector mode. */
export function withSettings(query) {
  const [here, there] = [new URLSearchParams(location.search), new URLSearchParams(query)];
  for (const name of ["lesson", "projector"]) if (here.has(name) && !there.has(name)) there.set(name, here.get(name));
  return `?${there}`;
}

export const total = (tally) => tally.reduce((sum, [, count]) => sum + count, 0);

export const answersSoFar = ({ question, joined }) => `${total(question.tallies.at(-1))} of ${joined} answered`;

export const maySend = ({ question }, slug) =>
  question?.chapter !== slug ||
  Boolean(question.solution) ||
  confirm("This chapter holds the answer to the open question. Send the phones anyway?");
