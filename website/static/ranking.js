// Orders the index for a query: first the errors whose own message is in it, then the entries that have its words.
const searchOf = (() => {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const rarity = (having, all) => Math.log(1 + all / (having || 1));

  // What a message says

  const EXCEPTION = /\b[A-Z]\w*(?:Error|Exception|Timeout|NotFound)\b|\b[A-Z][a-z]+(?:[A-Z][a-z]+)+(?=: )/;
  const REASONS =
    "Bad Request|Unauthori[sz]ed|Forbidden|Not Found|Method Not Allowed|Conflict|Unsupported Media Type|" +
    "Unprocessable \\w+|Too Many Requests|Internal Server Error|Bad Gateway|Service [\\w ]*Unavailable|Gateway Time-?out";
  const STATUS = new RegExp(`\\b([45]\\d\\d)(?: (?:Client|Server) Error)?\\W{1,3}(?:message=')?(?:${REASONS})`, "gi");
  const NOISE = [
    /\b[a-z]\w*:\/\/[^\s'"]*/g, // a URL
    /(?<![\w/])(?:[A-Z]:\\|[.~]*\/)[\w.-]+(?:[/\\][^\s'":]*)+/g, // a path
    /\d{4}-\d\d-\d\d[T ,]*[\d:.,+Z]*|\b[\da-f]{8}-[\da-f-]{27}|\bline \d+|\.py:\d+/g, // a time, an id, a line number
    /\b(?:[a-z_]\w*\.)+(?=[A-Z]\w+(?:[:(.]|$))/g, // a class's module
    /\w*Connection(?:Pool)?\(host=.*?\)|Max retries exceeded with url|Caused by|(?:Client|Server) Error|for url/g, // requests' padding
    /(?<=unusual_prefix_)\w+/g, // the hash in a DAG file's module name
  ];
  const QUOTED = /((?<!\w)(?:'[^'\s]*'|"[^"\s]*"|`[^`\s]*`))/;
  const WRAPPERS = /\b(?:airflowexception|httperror|apierror)\b/; // which one carries a status code matters little
  const isStatus = (word) => /^[45]\d\d$/.test(word) && word !== "443";

  /**
   * A message's words. Details are those that differ from one user to the next, such as quoted names.
   * The reason after a status code says nothing new, so it becomes a single word.
   */
  function wordsOf(message) {
    const plain = NOISE.reduce((text, noise) => text.replace(noise, " "), message.replace(STATUS, "$1 reason$1"));
    return plain.split(QUOTED).flatMap((part, at) =>
      (part.match(/\w+/g) ?? []).map((written) => {
        const word = written.toLowerCase();
        const isDetail = at % 2 === 1 || (/^\d/.test(word) && !isStatus(word)) || WRAPPERS.test(word);
        return { word, isDetail, isType: EXCEPTION.test(written) && !isDetail };
      }),
    );
  }

  /** Each word, and each pair of neighbours: the same words in another order are another message. */
  function featuresOf(words) {
    const pairs = words.slice(1).map((second, at) => ({
      word: `${words[at].word} ${second.word}`,
      isDetail: second.isDetail || words[at].isDetail,
      isPair: true,
    }));
    return [...words, ...pairs];
  }

  // What a paste says

  const RAISED = new RegExp(`(?:${EXCEPTION.source})(?::|\\s*$)`);
  const FRAME = /File "?[^"\n]+"?, line \d+,?(?: in \S+)?/g;
  const SOURCE = /^ {4}[a-z_]|^\s*(?:-*> *\d* |\d+ {2,}|(?:raise|return|def|except|with|await) |File |Cell In|[\w.]+ = )/;
  const [LAST_ERROR, OTHER_LINE, SOURCE_LINE] = [1, 0.75, 0.2];

  /** The features of a paste, each with the weight of the most telling line that has it. */
  function pasted(text) {
    const lines = text
      .replace(/\x1b\[[\d;]*m/g, "")
      .replace(/"exc_type": ?"(\w+)", ?"exc_value": ?"/g, "\n$1: ") // Airflow's log files are JSON
      .replace(/\\(["'])/g, "$1")
      .replace(FRAME, "\nFile \n")
      .split(/\\n|\n/);
    const isRaised = lines.map((line) => RAISED.test(line));
    const isSource = lines.map((line, at) => SOURCE.test(line) && !isRaised[at]);
    const isLatestFirst = /"exc_type"|, line \d+ in /.test(text); // as Airflow 3 logs a chain of exceptions
    const last = isLatestFirst ? isRaised.indexOf(true) : isRaised.lastIndexOf(true);
    const weights = new Map();
    lines.forEach((line, at) => {
      const weight = isSource[at] ? SOURCE_LINE : at === last || last < 0 ? LAST_ERROR : OTHER_LINE;
      for (const { word } of featuresOf(wordsOf(line))) weights.set(word, Math.max(weight, weights.get(word) ?? 0));
    });
    const raised = lines[last]?.slice(lines[last].search(RAISED)) ?? "";
    const types = wordsOf(raised).filter(({ isType }) => isType);
    return { weights, raised, types, hasStatus: [...weights.keys()].some(isStatus) };
  }

  // Errors

  const QUOTATION = /`[^`]+`|"[^"]+"/g;
  // Against a plain word. A code is an exception's type, a status code or a name_with_underscores. A circumstance is a
  // word of a row outside its quotations, such as "after a DELETE", which no paste can confirm.
  const WEIGHT = { pair: 0.5, code: 1.5, sameDetail: 0.8, otherDetail: 0.1, wrapper: 0.1, circumstance: 0.35 };
  // Factors of a score. A row gives a cause and a fix, so it goes before a cell that shows the same error.
  const DOUBT = { cell: 0.65, otherDetails: 0.65, otherType: 0.6, otherStatus: 0.2, noStatus: 0.85, eachLaterLesson: 0.995 };
  const [RARE, RARE_TYPE] = [3, 1.5]; // an exception that so few messages name nearly decides the matter
  const VERY_SAME = 2; // down to the URL
  const LEAST_SCORE = { ofMessage: 0.9, ofWords: 2.5 };

  /** The messages that an entry stands for. A row may give several, with "or" between them. */
  function messagesOf(entry) {
    if (entry.kind === "cell") return [{ entry, features: featuresOf(wordsOf(entry.title)), circumstances: 0 }];
    const quotations = (entry.title.match(QUOTATION) ?? []).map((quotation) => quotation.slice(1, -1));
    const outline = entry.title.replace(QUOTATION, "\0");
    return outline.split(/ or (?=[^\0]*\0)/).map((alternative) => ({
      entry,
      features: quotations.splice(0, alternative.split("\0").length - 1).flatMap((text) => featuresOf(wordsOf(text))),
      circumstances: (outline.match(/\w+/g) ?? []).length,
    }));
  }

  function errorSearch(entries) {
    const messages = entries.filter(({ kind }) => kind === "row" || kind === "cell").flatMap(messagesOf);
    const having = new Map();
    for (const { features } of messages) {
      for (const word of new Set(features.map(({ word }) => word))) having.set(word, (having.get(word) ?? 0) + 1);
    }

    function weightOf({ word, isDetail, isPair, isType }, isPasted) {
      const kind = isPair ? WEIGHT.pair : isType || isStatus(word) || (!isDetail && word.includes("_")) ? WEIGHT.code : 1;
      const detail = !isDetail ? 1 : isPasted ? WEIGHT.sameDetail : WEIGHT.otherDetail;
      return rarity(having.get(word), messages.length) * kind * (WRAPPERS.test(word) ? WEIGHT.wrapper : detail);
    }

    /** Mostly, the share of the message that is in the paste. Of two whole matches, the longer one wins. */
    function score({ entry, features, circumstances }, { weights, raised, types, hasStatus }) {
      const isPasted = ({ word }) => weights.has(word);
      const expected = hasStatus ? features : features.filter(({ word }) => !word.split(" ").some(isStatus));
      const matched = sum(expected.filter(isPasted).map((feature) => weightOf(feature, true) * weights.get(feature.word)));
      if (!matched) return 0;
      const whole = sum(expected.map((feature) => weightOf(feature, isPasted(feature)))) + WEIGHT.circumstance * circumstances;
      const lacksAll = (wanted) => wanted.length && !wanted.some(isPasted);
      let score = (matched / whole) * Math.sqrt(matched) * DOUBT.eachLaterLesson ** parseInt(entry.page);
      const details = features.filter(({ word, isDetail, isPair }) => isDetail && !isPair && !WRAPPERS.test(word));
      const namesRareType = types.some(({ word }) => having.get(word) <= RARE && features.some((own) => own.word === word));
      if (details.length) score *= DOUBT.otherDetails ** (1 - details.filter(isPasted).length / details.length);
      if (namesRareType) score *= RARE_TYPE;
      const isFromThatCell = entry.title.includes("://") && raised.startsWith(entry.title);
      if (entry.kind === "cell") score *= isFromThatCell ? VERY_SAME : DOUBT.cell;
      if (types.length && lacksAll(features.filter(({ isType }) => isType))) score *= DOUBT.otherType;
      if (lacksAll(features.filter(({ word }) => isStatus(word)))) score *= hasStatus ? DOUBT.otherStatus : DOUBT.noStatus;
      return score;
    }

    return (paste, least) => best(messages.map((message) => [message.entry, score(message, paste)]), least);
  }

  // Words

  const stem = (word) => word.replace(/ies$/, "y").replace(/(?<=\w{3})(?:ing|ed|(?<!s)s)$/, "").replace(/(?<=\w{3})e$/, "");
  const stemsOf = (text) => (text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? []).map(stem);
  const ASKING = /^(?:how|what|why|when) (?:(?:do|does|can|is|are|to|I|an?|the|my) )+/i;
  const [TITLE, PREFIX, USUAL_LENGTH, NOT_A_LESSON, MOST_WORDS] = [1.5, 0.6, 250, 0.75, 12];

  function wordSearch(entries) {
    const documents = entries.filter(({ kind }) => kind !== "cell").map((entry) => {
      const [title, text] = [stemsOf(entry.title), stemsOf(`${entry.text} ${entry.fix ?? ""}`)];
      const counts = new Map();
      for (const word of [...title, ...text.flatMap((word) => (word.includes("_") ? [word, ...word.split("_")] : word))]) {
        counts.set(word, (counts.get(word) ?? 0) + 1);
      }
      return { entry, title, counts, length: text.length };
    });
    const vocabulary = [...new Set(documents.flatMap(({ counts }) => [...counts.keys()]))];

    /** BM25, with more for a word that makes up much of the title. */
    function score({ title, counts, length }, word) {
      const count = counts.get(word) ?? 0;
      const inText = count / (count + 1 + length / USUAL_LENGTH);
      return inText + (count && title.includes(word) ? TITLE / Math.sqrt(title.length + 3) : 0);
    }

    return (query) => {
      const words = [...new Set(stemsOf(query.replace(ASKING, "")))].slice(-MOST_WORDS);
      const byWord = words.map((word) => {
        const forms = vocabulary.filter((known) => known === word || (word.length > 2 && known.startsWith(word)));
        const scores = documents.map((each) => Math.max(0, ...forms.map((form) => score(each, form) * (form === word ? 1 : PREFIX))));
        return { scores, weight: rarity(scores.filter(Boolean).length, documents.length) };
      });
      const whole = sum(byWord.map(({ weight }) => weight));
      const scored = documents.map(({ entry }, at) => {
        const share = sum(byWord.map(({ scores, weight }) => scores[at] && weight)) / whole;
        const total = sum(byWord.map(({ scores, weight }) => scores[at] * weight));
        return [entry, share > 0.5 ? total * share * (/^notebooks\/\d/.test(entry.url) ? 1 : NOT_A_LESSON) : 0];
      });
      return best(scored, 0);
    };
  }

  /** The entries that score above the least, best first. Equals stay in the course's order. */
  function best(scored, least) {
    return scored.filter(([, score]) => score > least).sort((a, b) => b[1] - a[1]).map(([entry]) => entry);
  }

  const [LONGEST_PASTE, LONGEST_LINE] = [200_000, 2000];

  return (entries) => {
    const [byError, byWords] = [errorSearch(entries), wordSearch(entries)];
    return (query) => {
      const text = query.slice(-LONGEST_PASTE).replace(new RegExp(`\\S{${LONGEST_LINE},}`, "g"), " ");
      const paste = pasted(text);
      const length = stemsOf(text).length;
      const isMessage = paste.raised || paste.hasStatus || length > 6 || /: /.test(text);
      const [errors, words] = [byError(paste, isMessage ? LEAST_SCORE.ofMessage : LEAST_SCORE.ofWords), byWords(paste.raised || text)];
      return [...new Set(isMessage || length > 2 ? [...errors, ...words] : [...words, ...errors])];
    };
  };
})();
