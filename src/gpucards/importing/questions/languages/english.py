from gpucards.importing.questions.languages.cue import Cue

CUES = {
    Cue.QUESTION: "question, q, ques, que, qn, new question, question no, question number, q.no,"
    " q. no, problem, exercise, mcq, practice question, sample question, question text, ques no",
    Cue.SCENARIO: "scenario, context, background, situation, case study",
    Cue.OPTIONS: "answers, options, choices, answer options, answer choices, possible answers,"
    " question options, responses,"
    " alternatives, options are, select one, select one or more, select only one answer,"
    " select all answers that apply, choose the correct answer, choose one, choose one answer",
    Cue.OPTION: "option, options, choice, letter",
    Cue.ANSWER: "answer, answers, ans, answer(s), correct answer, correct answers,"
    " correct answer(s), correct option, correct options, correct choice, correct choices,"
    " right answer, suggested answer, the answer, the correct answer, the correct answers,"
    " the correct option, the right answer, best answer, official answer, model answer,"
    " final answer, correct ans, correct response, expected answer, short answer, right option,"
    " right answers, good answer, verified answer, correct solution, the correct options,"
    " the correct choice, the best answer, the answers, the right choice, the right option,"
    " the correct one, the answer to this question, the best option, the best choice,"
    " the correct response, correct statement, correct statements, ans key, answer letter,"
    " right choice, actual answer, answer option, sample answer, example answer, ideal answer,"
    " expected approach, recommended answer, reference answer, standard answer, valid answer,"
    " ground truth, accepted answers, the best answer here, the correct answer here",
    Cue.MAYBE_ANSWER: "solution, sol, response, key, correct, answer key, the solution, soln,"
    " actual, expected",
    Cue.ACCEPTED: "accepted answer",
    Cue.REJECTED: "wrong answer, incorrect answer, distractor",
    Cue.FLAGS_RIGHT: "correct selection, your answer is correct, your selection is correct,"
    " you selected the correct answer",
    Cue.FLAGS_WRONG: "your answer is incorrect, your selection is incorrect",
    Cue.KEY_LIST: "answers, answer key, answer keys, answers key, key, solutions, answer sheet,"
    " correct answers, answers and explanations, answers & explanations, answers to, solutions to,"
    " key answers, answer list, correct options, answer section,"
    " quick key",
    Cue.EXPLANATION: "explanation, explanations, explanation/reference, rationale, reason,"
    " reasoning, feedback, overall explanation, justification, why, exp, detailed explanation,"
    " response feedback,"
    " general feedback, answer explanation, answer description, explain, rationales, reasons,"
    " expl, solution explanation, explanation of choices, explanation of options",
    Cue.REFERENCE: "reference, references, ref, source, sources, learn more, see also, hint,"
    " resources",
    Cue.HINT: "hint, hints, clue",
    Cue.PICK: "your answer, your answers, my answer, you answered, you selected, your choice,"
    " your response, selected answer, selected answers, given answer, chosen option,"
    " your selection, your pick, you chose, user answer, chosen answer, my answers, mine,"
    " my responses, your responses, my attempt, my pick, my choice, what i picked, what i chose",
    Cue.REPLY: "response, responses",
    Cue.VOTE: "community vote distribution, community answer, community vote, most voted,"
    " most voted answer, highly voted",
    Cue.COMMENTS: "comments, user comments, contribute your thoughts, leave a reply,"
    " leave a comment, add a comment, limited time offer, related posts, related questions",
    Cue.TOPIC: "topic, topics, section, domain, category, objective, subject, chapter, tags,"
    " exam topic",
    Cue.DETAIL: "keywords,"
    " title, points, marks, score, difficulty, level, timestamp, questionid,"
    " question id, question type, quiz title, quiz description, time limit, passing score, pts,"
    " dif",
    Cue.PROMPT: "choose an answer, select an answer, view on, actual exam question, back to top",
    Cue.ATTEMPT: "marked out of, not yet answered, answer saved, clear my choice,"
    " your answer has been, flag this question",
    Cue.SCORE: "score, your score, quiz score, total score, grade, result, results, your result,"
    " your results, you scored, you got, total points, status, you answered, you failed,"
    " you passed",
    Cue.THEREFORE: "hence, therefore, thus, so",
    Cue.REVEAL: "show, view, reveal, see, check, hide, click, display, expand, toggle, tap",
    Cue.BUTTON: "next, previous, next question, previous question, submit, advertisement,"
    " advertisements, flag question, report, discuss, discussion, skipped, unanswered, workspace,"
    " bookmark, discuss in forum, reply, sponsored, complete, not answered, discuss this question,"
    " explain this further, remove flag, not flagged, not flaggedflag question,"
    " flaggedremove flag, mark for review, save for later, top of form, bottom of form",
    Cue.SPOILER: "spoiler, reveal, click here, click me, click to expand, click to reveal,"
    " click to see, show me, answer & solution, answer and solution,"
    " answer (detailed solution below",
    Cue.QUESTION_TYPE: "short answer, open question,"
    " fill blank, fill in the blank, multiple choice, single choice,"
    " multiple select, multiple response, true/false",
    Cue.RIGHT: "correct, correct answer, right answer, correct option, correct choice,"
    " this answer is correct, correct response, that's correct, that’s correct, that is correct,"
    " you answered correctly, you answered this question correctly",
    Cue.WRONG: "incorrect, wrong, not correct, incorrect answer, wrong answer,"
    " this should not be selected, this answer is incorrect, partially correct,"
    " your answer is partially correct, not quite, that's incorrect, that’s incorrect,"
    " that is incorrect, you answered incorrectly, you answered this question incorrectly",
    Cue.ERRATUM: "errata, erratum, correction, corrections, edit, update",
    Cue.TRUE: "true, t",
    Cue.FALSE: "false, f",
    Cue.AND: "and, both",
    Cue.OR: "or, maybe, probably, not sure, i guess, i think, my guess, unsure, unverified",
    Cue.IS: "is, are, was",
    Cue.BECAUSE: "because, since, as, only",
    Cue.NOT: "not, no, never, cannot, except, without, neither, none, false, incorrect",
    Cue.ASKING: "which, what, how, why, when, where, who, select, choose, true or false, name the,"
    " list the",
    Cue.TASK: "explain, describe, define, compare, identify, differentiate, distinguish, discuss,"
    " difference between, differences between, write a, write an, give an, give a, calculate,"
    " tell me",
    Cue.HANDS_ON_VERB: "add, allow, apply, assign, back up, bring, build, change, check, configure,"
    " copy, count, create, delete, deploy, disable, display, drain, edit, enable, ensure, execute,"
    " export, expose, extend, find, fix, generate, get, give, grant, install, label, launch, list,"
    " make, modify, monitor, mount, move, print, reconfigure, remove, rename, restart, restore,"
    " roll, run, scale, schedule, search, set, show, start, stop, submit, update, upgrade, use,"
    " verify, view, write",
    Cue.ARRANGE: "match, arrange, order the, put the, place the, sort the, rank the, drag",
    Cue.IN_ORDER: "correct order, right order, proper order, correct sequence, which order,"
    " what order",
    Cue.AMONG: "which, of the following, select, choose",
    Cue.CHOOSE: "choose, select, pick, mark, check, chose",
    Cue.WHICH: "which, what, what are, what are the, which are the, which of the following,"
    " which of these, name the, identify the",
    Cue.CHOSEN: "answer, answers, option, options, correct, best, that, of the following,"
    " statements, responses, choices, of the",
    Cue.NUMBERS: "one, two, three, four, five, six",
    Cue.SINGLE: "single choice, single best",
    Cue.MORE_THAN_ONE: "choose multiple, select multiple answers, choose more than one,"
    " select more than one, choose two or more, select two or more",
    Cue.SEVERAL: "all that apply, select all, check all, choose all",
    Cue.PICTURE: "exhibit, exhibits, following diagram, following figure, following image,"
    " following picture, following screenshot, following graphic, diagram below, figure below,"
    " image below, picture below, screenshot below, diagram above, figure above, image above,"
    " picture above, in the figure, in the diagram, in the picture, in the screenshot,"
    " refer to the diagram, refer to the figure, refer to the image, image shown",
    Cue.REFERS_BACK: "this, these, those, above, here, happened, happening, wrong, cause, next,"
    " first, likely, should you do, should be, would you do, do you do, the problem, the issue,"
    " the output, they, them",
    Cue.INTRODUCES: "following, given, consider, below",
    Cue.SHARED: "information for, scenario for, case study for, use the following, use this,"
    " refer to the following, refer to this, based on the following, based on this",
    Cue.HANDS_ON: "hotspot, drag drop, drag and drop, simulation, hot area, select and place",
    Cue.QUESTIONS: "questions, mcqs",
    Cue.EXERCISE: "exercise, task, challenge",
    Cue.EXERCISES: "exercises, exercices, practice tasks, practice questions, drills,"
    " practice exam, mock exam",
    Cue.SELF_RATING: "mastered, not mastered",
    Cue.EXAM: "exam, exams, test, quiz, practice, question, questions, dumps, mcq, mcqs,"
    " certification",
    Cue.NOT_A_KEY: "your, you, my, mine, selected, chosen, marked, picked, guess, given, attempt,"
    " submitted, user, student, not, wrong, incorrect, vote, votes, voted, grade, level, class,"
    " group, set, type, version, part, section, trap, mistake, mistakes, eliminate, eliminated,"
    " avoid, distractor, hint, difficulty, category, tier, priority, tried, answered, chose,"
    " community",
    Cue.PAGE: "page",
    Cue.POINTS: "point, points, pts, pt, mark, marks",
    Cue.POSTED: "# ago, upvoted #",
    Cue.CONTRAST: "but, unlike, instead, rather, than, however, only, all, always, opposite",
    Cue.FILLER: "a, an, the, it, its, is, are, be, will, that, this, you, should, would, use,"
    " uses, using, of",
    Cue.OPENING: "the, this, these, it, in, a, an, to, by, if, you, when, there, for, with",
    Cue.FITTING: "right, best answer, best choice, best option, answer",
    Cue.CORRECTION: "actually, should be, on reflection, the correct answer is, real answer,"
    " verified, the key is wrong, the answer was",
    Cue.LEGEND: "bold, highlighted, underlined, starred, marked, ticked, marks the, in red,"
    " italics",
    Cue.PAPER: "test, exam, quiz, paper, set, version, form, variant, mock",
    Cue.ANOTHER: "next, another, other, earlier",
    Cue.PART: "part, section, chapter, module, unit, week, lesson",
    Cue.LINK: "with, details, success, would, be, cite, start",
    Cue.YES: "yes",
    Cue.NO: "no",
    Cue.ICON: "correct, incorrect, correct answer, your answer",
    Cue.REVIEW: "review your attempt, attempt review, review attempt, your results,"
    " study plan, to do, todo, checklist",
    Cue.YOU: "you, your",
    Cue.DISOWNING: "my, mine, me, guess, guesses, attempt, picked, chose, chosen, submitted,"
    " student, candidate, someone, said, says, mistake, mistakes, trap, traps, i put, i got,"
    " guessed, i gave, yours, unchecked, unverified, avoid",
    Cue.SAMPLE: "reply, example, format, like this, last week, previous, sample answer sheet,"
    " how to fill, last year",
    Cue.FAILURE: "try again, sorry, oops, got this wrong, got it wrong, not right",
}
