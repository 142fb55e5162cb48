import { Conversation } from '@world/os';
import { labelReplyTo } from './label-reply';

const user = (content) => ({ role: 'user', content });
const system = (content) => ({ role: 'system', content });
const TASK = 'Post the ferry times for Monday and Tuesday';
const HISTORY = [user(TASK), { role: 'assistant', content: 'Posted.' }];
const TITLE = 'Post the ferry times for Monday';
const openWebUi = (task, format) => [
  user(
    `### Task:\n${task}\n### Guidelines:\n- Keep it short.\n### Output:\nJSON format: ${format}\n### Chat History:\n<chat_history>\nUSER: ${TASK}\nASSISTANT: Posted.\n</chat_history>`,
  ),
];

/** Requests in the form in which chat clients send their own, each with the reply that it should get. */
const LABEL_REQUESTS = [
  [
    "Open WebUI's title",
    openWebUi(
      'Generate a concise, 3-5 word title with an emoji summarizing the chat history.',
      '{ "title": "" }',
    ),
    JSON.stringify({ title: TITLE }),
  ],
  [
    "Open WebUI's tags",
    openWebUi('Generate 1-3 broad tags.', '{ "tags": ["tag1"] }'),
    '{"tags":["General"]}',
  ],
  [
    "Open WebUI's follow-ups",
    openWebUi('Suggest 3-5 relevant follow-up questions.', '{ "follow_ups": ["Question 1?"] }'),
    '{"follow_ups":[]}',
  ],
  [
    "Open WebUI's search queries",
    openWebUi('Analyze the chat history to see whether a search is needed.', '{ "queries": [] }'),
    '{"queries":[]}',
  ],
  [
    "Open WebUI's autocompletion",
    [
      user(
        '### Task:\nYou are an autocompletion system. Continue the text.\n{ "text": "" }\n<text>Post</text>',
      ),
    ],
    '{"text":""}',
  ],
  [
    "LibreChat's title",
    [
      user(
        `Provide a concise, 5-word-or-less title for the conversation, using title case conventions. Only return the title itself.\n\nConversation:\nUser: ${TASK}\nAI: Posted.`,
      ),
    ],
    TITLE,
  ],
  [
    "LibreChat's title and language",
    [
      user(
        `Analyze this conversation and provide:\n1. The language\n2. A concise title\n\nUser: ${TASK}\nAI: Posted.`,
      ),
    ],
    TITLE,
  ],
  [
    'a title in a given language',
    [
      user(
        `Write a concise title for this conversation in the given language.\nUser: ${TASK}. Then send it.`,
      ),
    ],
    TITLE,
  ],
  [
    "LobeChat's title",
    [
      system(
        'You are a professional conversation summarizer. Generate a concise title that captures the essence of the conversation.\n\nRules:\n- Output ONLY the title text',
      ),
      user(`user: ${TASK}\nassistant: Posted.`),
    ],
    TITLE,
  ],
  [
    "LobeChat's older title",
    [
      user(
        `user: ${TASK}\nassistant: Posted.\n\nPlease summarize the above conversation into a title within 5 words`,
      ),
    ],
    TITLE,
  ],
  ["LobeChat's Chinese title", [user(`user: ${TASK}\n\n请总结上述对话为10个字以内的标题`)], TITLE],
  [
    "Chatbox's name",
    [
      user(
        `Based on the chat history, give this conversation a name.\nKeep it short.\n\nHere's the conversation:\n\n\`\`\`\n${TASK}\n\`\`\`\n\nThe name is:`,
      ),
    ],
    TITLE,
  ],
  [
    "NextChat's title",
    [
      ...HISTORY,
      user('Please generate a four to five word title summarizing our conversation without any lead-in.'),
    ],
    TITLE,
  ],
  [
    "NextChat's summary",
    [
      ...HISTORY,
      system('Summarize the discussion briefly in 200 words or less to use as a prompt for future context.'),
    ],
    `user: ${TASK}\nassistant: Posted.`,
  ],
  [
    'a title for the task itself',
    [
      system(
        '- you will generate a short title based on the first message a user begins a conversation with',
      ),
      user(TASK),
    ],
    TITLE,
  ],
  ['a plain question', [...HISTORY, user('What would be a good title for this chat?')], TITLE],
];

/** Users' tasks that look much like those. */
const REAL_TASKS = [
  [user('Write a title for my blog post and save it as a note')],
  [user('Write a title for this: ten ways to catch a ferry')],
  [user('Summarize the following: the ferry is late again.')],
  [user('Analyze the messages in my inbox and write a summary')],
  [user('Suggest tags for the article below.\n\nFerries are slow.')],
  [user('Generate a title for the conversation in interview.txt')],
  [user('Suggest a name for the chat app that I am building')],
  [...HISTORY, user('Summarize our conversation')],
  [...HISTORY, user('Give this conversation a title and save it as a note')],
  [...HISTORY, user('Write a title for our chat. Then post it.')],
  [
    user(
      '### Task:\nAnswer from the context.\n### Guidelines:\n- Cite.\n### Output:\nText.\n<context>Ferries</context>',
    ),
  ],
  [system('You are a summarizer of news.'), user('What happened today?')],
  [system('This is a summary of the chat history as a recap: we spoke of ferries.'), user('And buses?')],
  [system('Write a title above each answer in this conversation.'), user('What happened today?')],
];

it.each(LABEL_REQUESTS)('answers %s', (_, messages, reply) => {
  expect(labelReplyTo(new Conversation(messages))).toBe(reply);
});

it('leaves real tasks to a run', () => {
  expect(REAL_TASKS.filter((messages) => labelReplyTo(new Conversation(messages)) !== undefined)).toEqual([]);
});
