// Frames from the server, where every knob is free.
import { config } from "splitlab/page";
import { resumeUploads } from "splitlab/uploads";
import { call } from "splitlab/wire";

/** On a page that shows the visitor's own table, the roles that they gave it. */
export const ownTable = config.ownTable ? resumeUploads() : null;

export const queues = true;

export const stops = () => null;

export const review = (step) => call("review", { step });

export const frame = (knobs) => call("frame", knobs);
