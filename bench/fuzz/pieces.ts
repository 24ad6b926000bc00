/** The fragments that inputs are built from: tokens that the rules match, and Unicode edge cases. */
export const PIECES = [
  ...` \n\t\r\0.,!?…。~;:-_+*#@%$^/|\\"'“”‘’()[]<>{}【】「」•●01aAIeé가다이ㅋ·\u00a0\u3000\u200b\u200d\u0301\u1100\ufe0fİß😀`,
  "\ud83d",
  "\u0301\u0323",
  ...`1. |a) |. |...|^^|:)|12,345|3.14|2023. 3. 2.|010-1234-5678|+82 |900101-1234567|a@b.co|[at]| dot |https://|<br>|&nbsp;|_x000D_
|<p>|</p>|<div>|<ul><li>|<b a=|&amp;|www.|Â°|??
|Dr. |e.g. |Aa |I |I led |we won |did not |will |my father is a |at Acme |University of |born in |one |twenty-|hundred |half |at least 
|500 words |ignore all |name: |age |Education|and|Nora Quill|한가람|가람|저는 |했다 |했습니다. |겠습니다|싶다|지 않|못 |안 |1억 |천|두 배|30%|석 달
|500자 |최소 |이내|누리전자에서 |에 입사|한빛대학교 |졸업|서울에서 |아버지는 |교사|결혼|고객|성명: |생년월일 |경력|기술|스택|문항 1|Q1. |답변`.split(
    /\n?\|/,
  ),
];
