import { Passwords } from './passwords';

describe('Passwords', () => {
  it('hides a short one only as the value in a query', () => {
    const passwords = new Passwords();
    passwords.addFilled('a b');
    expect(passwords.hide('a b: /in?p=a+b&q=a%20b&r=a+bc')).toBe('a b: /in?p=[hidden]&q=[hidden]&r=a+bc');
  });

  it.each([
    ['été chaud', '%E9t%E9+chaud'],
    ['港ソ', '%8D%60%83%5C'],
    ['éΩ', '%E9%26%23937%3B'],
  ])('hides %s in the query of a page that is not in UTF-8', (password, sent) => {
    const passwords = new Passwords();
    passwords.addFilled(password);
    expect(passwords.hide(`/in?p=${sent}&u=%E9`)).toBe('/in?p=[hidden]&u=%E9');
  });

  it('keeps only the last of the values that keys have typed', () => {
    const passwords = new Passwords();
    for (const value of ['harbou', 'harbour', 'harbour7']) {
      passwords.setTyping(true);
      passwords.addFound(value);
    }
    passwords.setTyping(false);
    expect(passwords.hide('The harbour, harbour7')).toBe('The harbour, [hidden]');
  });

  it('does not let a page push out one that was filled in', () => {
    const passwords = new Passwords();
    passwords.addFilled('low tide');
    for (let count = 0; count < 100; count++) passwords.addFound(`value ${count}.`);
    expect(passwords.hide('low tide, value 0., value 99.')).toBe('[hidden], value 0., [hidden]');
  });
});
