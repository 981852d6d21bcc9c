// The two set pieces, as what is to be seen at each moment. Times are in seconds.
//
// A moment has the strip's `pose` and its `middle` column; `onStage`, from 0 where it started or
// ends to 1 in the centre of the stage; `isLeaving` once it is on its way to its end; the `runner`,
// a column of `line` that is lit with all since `from`; and whether it `hasCaption`.

import { clamp, nearest } from "../laps.js";
import { CLOSED, mix } from "./shape.js";

const FLAT_SECONDS = 0.5;

/** From 0 to 1 between two times, starting and ending gently. */
function during(time, start, end) {
  const share = clamp((time - start) / (end - start), 0, 1);
  return share * share * (3 - 2 * share);
}

const folded = (share) => ({ ...CLOSED, pull: during(share, 0, 0.7), twist: during(share, 0.1, 0.9), bend: during(share, 0.2, 1) });

/** The end of both: the strip goes to its own pane and to the column `rest`, or else opens out flat. */
function leaving(moment, share, { puzzle, rest }) {
  if (share === 0) return moment;
  const end = nearest(rest ?? puzzle.width / 2, 2 * puzzle.width, moment.middle);
  const pose = rest === null ? folded(1 - share) : CLOSED;
  return { ...moment, pose, hasCaption: false, middle: mix(moment.middle, end, share), onStage: 1 - share, isLeaving: true };
}

/** The grid twists and joins, and the lesson's word, which the seam had cut, is in one piece. */
export function folding(setting) {
  const { puzzle, example } = setting;
  const { row: line, col: from } = puzzle.placeOf(example.cells[0]);
  const to = from + example.cells.length - 1;
  function at(time) {
    const since = time - FLAT_SECONDS;
    const moment = {
      pose: {
        ...CLOSED,
        pull: during(since, 0, 1),
        twist: during(since, 0.4, 1.4),
        bend: during(since, 1.2, 2.4),
        held: 1,
        tilt: 0.25 * (during(since, 1.3, 2.1) - during(since, 2.2, 3.3)),
        sway: 0.2 * (during(since, 1.6, 3.8) - during(since, 0, 1)),
      },
      middle: mix(puzzle.width / 2, (from + to + 1) / 2, during(since, 2.2, 3.3)),
      onStage: during(time, 0, 0.7),
      line,
      from,
      runner: to,
      hasCaption: true,
    };
    return leaving(moment, during(since, 4, 4.7), setting);
  }
  return { seconds: FLAT_SECONDS + 4.7, at, startsFlat: true };
}

/** Once round the strip's one side, which is twice through the grid. */
export function lapOfHonour(setting) {
  const { puzzle, rest, line } = setting;
  const start = rest ?? puzzle.width / 2;
  function at(time) {
    const onStage = during(time, 0, 0.7);
    const lap = during(time, 0.3, 3);
    const middle = start + 2 * puzzle.width * lap;
    const swing = { tilt: 0.22 * Math.sin(Math.PI * lap) ** 2, sway: -0.25 * Math.sin(2 * Math.PI * lap) };
    const pose = { ...(rest === null ? folded(onStage) : CLOSED), ...swing };
    const moment = { pose, middle, onStage, line, from: Math.floor(start), runner: Math.floor(middle) };
    return leaving(moment, during(time, 3, 3.5), setting);
  }
  return { seconds: 3.5, at, startsFlat: rest === null };
}
