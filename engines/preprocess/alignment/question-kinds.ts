/** What forms commonly ask for, and words that answers of that kind use. Korean cues are syllable pairs. */
export const QUESTION_KINDS: Record<string, { asks: RegExp; cues: string }> = {
  motive: {
    asks: /지원\s?동기|(?:지원|선택|일하고|입사)[^.,?]{0,12}(?:이유|동기|계기)|왜 |\bwhy (?:do|are|would|us|this|our)|motivat|interests? you|attracts/i,
    cues: "지원 기업 회사 귀사 당사 매력 관심 산업 업계 선도 비전 입사 일원 글로벌 join apply company role drawn mission career want interested opportunity admire position",
  },
  plans: {
    asks: /입사\s?후|포부|계획|비전|이루고|년\s?[후뒤]|향후|꿈|\bwill\b|['’]ll\b|\bplans?\b|future|aspir|career goal|\d years|hope to/i,
    cues: "입사 겠습 되겠 하겠 싶습 기여 향후 앞으 전문 장기 단기 년차 최고 will ll plan hope intend aim continue future want would like ensure goal next",
  },
  growth: {
    asks: /성장\s?(?:과정|배경|환경)|가치관|좌우명|학창|영향을|가정\s?환경|upbringing|gr[eo]w(?:ing)? up|shaped you|your (?:background|values)/i,
    cues: "부모 아버 어머 어린 어릴 어렸 가족 시절 초등 중학 고등 자라 자랐 말씀 가르 가훈 좌우 인생 parents father mother childhood family grew school taught raised",
  },
  character: {
    asks: /성격|장단점|장점|단점|강점|약점|보완점|strength|weakness|personality|describe yourself/i,
    cues: "성격 장점 단점 강점 약점 보완 반면 꼼꼼 성향 습관 고치 편입 때문 strength weakness tend personality trait habit sometimes myself",
  },
  hardship: {
    asks: /실패|좌절|극복|어려[웠움운]|힘들|힘든|역경|위기|\bfail|setback|overc[oa]me|difficult|obstacle|mistake/i,
    cues: "실패 좌절 극복 힘들 힘든 어려 포기 부족 다시 탈락 위기 실수 결국 failed failure mistake wrong difficult struggled setback lesson learned again",
  },
  challenge: {
    asks: /도전|성취|높은 목표|열정|성공|끈기|몰입|challeng|achieve|accomplish|proud/i,
    cues: "도전 목표 달성 성취 매일 끝에 수상 포기 대회 결과 개월 열정 achieved challenge goal won proud result reached",
  },
  problem: {
    asks: /문제|해결|창의|혁신|개선|새로운|아이디어|problem|solv|innovat|improve|creativ/i,
    cues: "문제 원인 해결 기존 개선 방법 방식 아이 분석 발견 제안 시도 바꾸 줄었 problem cause fixed found solution tested idea reduced changed measured error",
  },
  teamwork: {
    asks: /협[력업동]|팀|갈등|공동의|함께|소통|설득|대인|단체|리더|구성원|\bteam|conflict|collaborat|disagree|with others|persuad|leadership/i,
    cues: "팀원 의견 갈등 서로 소통 협력 협업 설득 대화 조율 역할 분담 회의 함께 상대 입장 조원 합의 경청 team together colleague agreed disagreed meeting listened conflict shared both we",
  },
  preparation: {
    asks: /직무|역량|전문성|준비|전공|적합|자기\s?[개계]발|skills?\b|prepared|qualif|expertise|good fit/i,
    cues: "직무 역량 전공 수강 자격 취득 지식 공부 실무 인턴 과목 교육 이수 능력 업무 skills course degree studied certificate training experience knowledge prepared years",
  },
  ethics: {
    asks: /원칙|윤리|정직|규[칙정범]|양심|공익|integrity|ethic|honest|principle/i,
    cues: "원칙 규정 규칙 정직 윤리 지키 지켜 지켰 양심 신뢰 절차 편의 honest rule policy refused integrity principle reported",
  },
  service: {
    asks: /고객|봉사|도[운움]|배려|희생|customer|client|volunteer/i,
    cues: "고객 손님 봉사 불편 불만 응대 감사 도움 친절 안내 customer client complaint apologised called volunteer helped",
  },
  opinion: {
    asks: /이슈|견해|시사|트렌드|방안|전략|경쟁력|\btrends?\b|opinion|your view|current issue/i,
    cues: "최근 시장 정부 정책 사회 증가 확대 필요 해야 전략 방안 경쟁 국내 소비 market should government industry trend society must",
  },
  record: {
    asks: /\b(?:have|['’]ve) (?:\w+ )?done|track record|(?:past|previous|work) (?:experience|contributions?|history)|경력\s?(?:사항|기술)/i,
    cues: "담당 수행 근무 참여 진행 ve was been led served worked built since years started helped created previously",
  },
};
