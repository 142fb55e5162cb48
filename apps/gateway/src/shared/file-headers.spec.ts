import { fileHeaders } from './file-headers';

it.each([
  ['rain.csv', `attachment; filename="rain.csv"; filename*=UTF-8''rain.csv`],
  ['Été (1).PNG', `inline; filename="_t_ (1).PNG"; filename*=UTF-8''%C3%89t%C3%A9%20%281%29.PNG`],
  ['a";b=\r\n\\', `attachment; filename="a__b____"; filename*=UTF-8''a%22%3Bb%3D___`],
  ['a\u202egnp.exe', `attachment; filename="a_gnp.exe"; filename*=UTF-8''a_gnp.exe`],
])('keeps the name %j as text', (name, disposition) => {
  expect(fileHeaders(name)['content-disposition']).toBe(disposition);
});
