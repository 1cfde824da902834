import { findUploads, readUploads } from '../../src/github/attachments.ts';
import { readWritableRepo } from '../../src/github/prepare.ts';
import { pixel } from '../support/github/index.ts';
import { useClient } from './support.ts';

const connect = useClient();

test.each([false, true])(
  "an issue's uploads are fetched with no token, and no other link is (private: %s)",
  async (isPrivate) => {
    const { fake, project, github, notices } = await connect({ private: isPrivate });
    const link = fake.origin + project.upload(pixel);
    const gone = `${fake.origin}/user-attachments/assets/gone`;
    const body = `<img src="${link}"> ![](${link}) ![](${gone}) ![](${fake.origin}/other.png)`;
    project.open('stranger', { title: 'Title', body });

    const repo = await readWritableRepo(github);
    expect(await readUploads(github, repo, { requirement: body, issue: 1 })).toEqual([
      { name: link, mediaType: 'image/png', content: pixel.toString('base64') },
    ]);
    expect(notices).toEqual([`Warning: the agents did not get ${gone}: the server answered 404.`]);
    const downloads = fake.requests.filter(({ url }) => !url.pathname.startsWith('/api/'));
    expect(downloads.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  },
);

test.each([
  ['https://github.com/user-attachments/assets/0a-1b', true],
  ['https://github.com/user-attachments/files/12/build.log', true],
  ['https://github.com/octo/shop/assets/12/0a-1b', true],
  ['https://user-images.githubusercontent.com/12/34-0a.png', true],
  ['https://github.com/octo/shop/raw/main/a.png', false],
  ['https://github.com/user-attachments/assets/../../octo/shop', false],
  ['https://github.com.example.com/user-attachments/assets/0a-1b', false],
  ['https://github.com@example.com/user-attachments/assets/0a-1b', false],
  ['http://github.com/user-attachments/assets/0a-1b', false],
])('whether %s is an upload is %s', (link, isUpload) => {
  delete process.env.GITHUB_API_URL;
  expect(findUploads(`See ![it](${link}).`)).toEqual(isUpload ? [link] : []);
});
