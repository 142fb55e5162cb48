import { quote } from './chat-text';

it.each([
  ['plain words, in notes.txt', '`plain words, in notes.txt`'],
  ['@everyone <!channel> <@U1> <at>Sam</at>', '`＠everyone ‹!channel› ‹＠U1› ‹at›Sam‹/at›`'],
  ['&#64;here', '`＆#64;here`'],
  ['` *out* `\n# Approved', '`ˋ *out* ˋ # Approved`'],
  ['[console](https://bad.example/ok)', '`[console] (https[:]//bad[.]example/ok)`'],
  ['www.bad.example mailto:a', '`www[.]bad.example mailto[:]a`'],
  ['http:\0//x \u202edesrever', '`http[:]//x desrever`'],
  ['end\\', '`end\\ `'],
  ['\0', '` `'],
  ['a'.repeat(100), `\`${'a'.repeat(59)}…\``],
])('quotes %j', (words, quoted) => expect(quote(words, 60)).toBe(quoted));
