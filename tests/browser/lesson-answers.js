// A wrong and a right answer to every check in the lessons, worked out from their text.
// A string is typed, `pick` is part of a choice, and each edit is a row, a heading and a value.

const pick = (choice) => ({ choice });
const edit = (...edits) => ({ edits });

export const ANSWERS = {
  "fair-tree": {
    shares: ["3", "3/4"],
    usage: [],
    level: ["1.6", "0,625"],
    accounts: [],
    inside: [pick("dee"), pick("fay")],
    ranks: ["40%", "0.2"],
    method: [],
  },
  practice: {
    accounts: ["0.75", "1.5"],
    "on-paper": ["1", ".75"],
    beside: ["0.8", "3/5"],
    tie: [pick("mo"), pick("Neither")],
  },
  "ran-nothing": {
    puzzle: [pick("gus"), pick("ada")],
    account: ["6", "5"],
    "own-shares": [pick("goes up"), pick("Nothing")],
    "move-up": [edit(["gus", "RawShares", "9"]), edit(["fay", "RawUsage", "100"])],
  },
  ties: {
    users: ["4", "2"],
    "parent-users": [edit(["fay", "RawShares", "parent"]), edit(["gus", "RawShares", "parent"])],
    "parent-accounts": [pick("jo"), pick(/^kit$/)],
  },
  departures: {
    accounts: [pick("ada"), pick("cy")],
    empty: ["2", "3"],
    rounding: [pick("They tie"), pick("whole place")],
    "no-shares": [pick("First"), pick("Last")],
  },
  sshare: {
    rows: [pick("less"), pick("more")],
    count: ["20", "110"],
    rank: ["20", "90"],
    zeros: [pick("fewer shares"), pick("trace")],
  },
  decay: {
    fading: [pick("gone up"), pick("the same")],
    recovery: [edit(["ada", "RawUsage", "400"]), edit(["ada", "RawUsage", "100"])],
    forecast: [],
    classic: ["0", "0.25"],
    half: ["0.5", "2/8"],
  },
  capacity: {
    slices: ["50", "20%"],
    memory: ["51200", "20,480"],
    ceiling: ["24", "48"],
    dividing: ["80", "125"],
    goal: [edit(["maps", "Capacity", "75"]), edit(["models", "Capacity", "25"])],
  },
  notations: {
    percent: [edit(["etl", "Capacity", "50"]), edit(["reports", "Capacity", "25"])],
    weight: ["60", "30"],
    absolute: [pick("doubles"), pick("the same")],
    zero: [pick("Zero is zero"), pick("whole cluster")],
    mixing: [edit(["spare", "Capacity", "0"]), edit(["spare", "Capacity", "[memory=0]"])],
  },
  water: {
    weights: ["2000", "4000"],
    cap: ["4500", "6000 MB"],
    floor: [pick("on top"), pick("Nothing")],
    idle: [edit(["default", "Activity", "idle"]), edit(["default", "Activity", "busy"], ["models", "Activity", "idle"])],
  },
  masters: {
    masters: ["6000", "2000"],
    "more-room": [edit(["maps", "maxAMShare", "0.2"]), edit(["maps", "maxAMShare", "0.8"])],
    leaves: [pick("inherit"), pick("refuses")],
  },
  unset: {
    unset: [pick("None"), pick("research")],
    used: [pick("Empty"), pick("no answer")],
    zero: ["0", "8"],
    mend: [edit(["interns", "Max", "memory: 10G"]), edit(["interns", "Max", "memory: 10G, nvidia.com/gpu: 0"])],
  },
};
