from gpucards.importing.questions.languages.cue import Cue

CUES = {
    Cue.FOREIGN_KEY: "jawaban, jawab, kunci, benar, đáp, án, đúng, risposta, corretta, esatta,"
    " antwoord, juist, juiste, svar, rätt, riktig, vastaus, oikea, cevap, yanıt, doğru, odpowiedź,"
    " poprawna, poprawne, prawidłowa, odpověď, správná, răspuns, corect, válasz, helyes, odgovor,"
    " ответ, правильный, верный, відповідь, правильна, απάντηση, σωστή, 정답, 正解, 答え, الإجابة,"
    " الجواب, الصحيحة, پاسخ, תשובה, נכונה, उत्तर, सही, คำตอบ, sagot, risposte, corrette,"
    " soluzione, soluzioni, antwoorden, cevaplar, anahtarı, odp, odpowiedzi, ответы, верно,"
    " правильно, відповіді, 解答, lsg, gab",
    Cue.LINK: "là, adalah, yang, het, är, er, la",
    Cue.DISOWNING: "мои, мой, ваш, ваши, saya, anda, mie, mia, sbagliate, mijn, moje, tôi",
}
