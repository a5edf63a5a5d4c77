import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Designer, expect, secret, test } from './designer';

const people = 'Name,Age\nAnn,31\nBo,x\nCy,12\n';

const written = `# Who is of age
version: 1
steps:
  - read: {path: people.csv}    # from the register

  # Capitals, for the badges.
  - name: shout
    groovy: {file: shout.groovy}
  - write: {path: out.csv}
`;

async function openFlow(d: Designer, text = written) {
  d.write('people.csv', people);
  d.write('shout.groovy', "data['Name'] = data['Name'].toUpperCase()\r\n");
  d.write('flow.yaml', text);
  await d.open('flow.yaml');
}

test('links are made by dragging, bad rows take their own, and comments survive', async ({ d, page }) => {
  await openFlow(d);
  await d.box('shout').click();
  await d.add('Route');
  await d.field('Name of first').fill('adult');
  await page.keyboard.press('Enter');
  await d.field('adult code').fill("data['Age'] >= 18");
  await d.field('Bad rows').selectOption('Go to a file');
  await d.box('route').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Add after “otherwise”' }).click();
  await page.keyboard.type('write\n');
  await d.field('Path').fill('young.csv');
  await d.button('Disconnect route.otherwise').click();
  await d
    .box('route')
    .locator('.outlet', { hasText: 'otherwise' })
    .locator('.source')
    .dragTo(d.box('write-2').locator('.target'));
  await d.run();
  expect([d.read('out.csv'), d.read('young.csv')]).toEqual(['Name,Age\nANN,31\n', 'Name,Age\nCY,12\n']);
  await expect(page.locator('.react-flow__edge-text')).toHaveText(['3', '3', '1', '1']);
  await d.tab('Rejects').click();
  await d.expectRows('Rejects of route', ['Name', 'Why'], [['BO', 'field "Age" is "x", which is not a number']]);
  await d.box('route').click();
  await d.picture('route');
  expect(d.read('flow.yaml').startsWith(written.slice(0, written.indexOf('  - write')))).toBe(true);
});

test('a flow is built, changed and undone by keyboard alone', async ({ d, page }) => {
  d.write('people.csv', people);
  d.write('flow.yaml', 'version: 1\nsteps: []\n');
  await expect(page.getByRole('treeitem', { name: 'flow.yaml' })).toBeVisible();
  await page.keyboard.press('Control+p');
  await page.keyboard.type('flow\n');
  await expect(d.button('Add the first step')).toBeVisible();
  for (const [kind, typed] of [
    ['read', 'people.csv'],
    ['drop', 'Age\n'],
    ['write', 'out.csv'],
  ] as const) {
    await page.keyboard.press('Control+k');
    await page.keyboard.type(`${kind}\n`);
    await expect(page.locator('.editing input:focus')).toHaveValue('');
    await page.keyboard.type(typed);
  }
  await d.expectRows('After', ['Name'], [['Ann'], ['Bo'], ['Cy']]);
  await page.keyboard.press('Shift+F6');
  await page.keyboard.press('ArrowLeft');
  await expect(d.field('Step name')).toHaveValue('drop');
  await page.keyboard.press('Delete');
  await expect(d.box('drop')).toHaveCount(0);
  await page.keyboard.press('Control+z');
  await expect(d.box('drop')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('status', { name: 'Run' })).toContainText('Succeeded');
  expect(d.read('out.csv')).toBe('Name\nAnn\nBo\nCy\n');
});

test('a file that changed on disk is reloaded, or if it is being edited, not overwritten unasked', async ({ d, page }) => {
  await openFlow(d);
  await d.box('shout').click();
  await expect(d.field('Script code')).toContainText('toUpperCase');
  d.write('shout.groovy', "data['Name'] = 'theirs'\r\n");
  await d.expectRows('After', ['Name'], [['theirs'], ['theirs'], ['theirs']]);
  await expect(d.field('Script code')).toContainText('theirs');
  await d.field('Script code').fill("data['Name'] = 'mine'\n");
  d.write('shout.groovy', '// theirs again\r\n');
  await d.button('Save').click();
  await expect(page.getByRole('dialog', { name: 'shout.groovy has changed on disk' })).toBeVisible();
  await d.picture('conflict');
  await d.button('Cancel').click();
  expect(d.read('shout.groovy')).toBe('// theirs again\r\n');
  await d.button('Save').click();
  await d.button('Reload from disk').click();
  await expect(d.field('Script code')).toContainText('theirs again');
  await d.button('Undo').click();
  d.write('shout.groovy', '// theirs once more\r\n');
  await d.button('Save').click();
  await d.button('Overwrite with mine').click();
  await expect(d.button('Save')).toBeDisabled();
  expect([d.read('shout.groovy'), d.read('flow.yaml')]).toEqual(["data['Name'] = 'mine'\r\n", written]);
});

test('data and names are text, and a secret stays on the server', async ({ d, page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const answers: Promise<string>[] = [];
  page.on('requestfinished', (request) =>
    answers.push(request.response().then(async (response) => (await response?.text()) ?? '')),
  );
  d.write('odd.csv', `${markup},__proto__\n${markup},1\n`);
  await openFlow(
    d,
    `version: 1\nparams: {key: "\${env:API_KEY}"}\nsteps:\n  - {name: "${markup}", read: {path: odd.csv}}
  - {name: __proto__, groovy: {code: "data['Key'] = options.get('key'); println data['Key'] + '${markup}'"}}\n  - write: {path: "-"}\n`,
  );
  await d.expectRows('After', [markup, 'Key'], [[markup, '${env:API_KEY}']]);
  await d.run();
  await d.tab('Log').click();
  await expect(page.getByRole('log')).toContainText('${env:API_KEY}' + markup);
  await expect(page.locator('main img')).toHaveCount(0);
  expect((await Promise.all(answers)).join()).not.toContain(secret);
});

test('a run shows its counts as it goes, and Cancel leaves no file', async ({ d, page }) => {
  await openFlow(
    d,
    `version: 1\nsteps:\n  - generate: {count: 1000000000000, sequence: {name: n}}\n  - filter: {groovy: "data['n'] < 60"}\n  - write: {path: out.csv}\n`,
  );
  await d.run('Running');
  await expect(page.locator('.react-flow__edge-text').first()).toHaveText(/\d,\d{3}/);
  await d.picture('running');
  await d.button('Cancel').click();
  await expect(page.getByRole('status', { name: 'Run' })).toContainText('Cancelled');
  expect(existsSync(join(d.folder, 'out.csv'))).toBe(false);
});

test('a database’s address isn’t tried while it is being typed', async ({ d, page }) => {
  // Anything that names the database is stopped here, so the server never connects.
  const asked: string[] = [];
  await page.route('**/api/task/*', (route) => {
    const body = route.request().postData() ?? '';
    if (!body.includes('postgres://')) return route.continue();
    asked.push(body);
    return route.abort();
  });
  await openFlow(d);
  await d.box('read').click();
  await d.tab('Database').click();
  await d.field('Database').pressSequentially('postgres://me@db.invalid/shop');
  await page.waitForTimeout(1000);
  expect(asked).toEqual([]);
  await d.picture('connect');
  await d.button('Connect').click();
  await expect.poll(() => asked.join()).toContain('db.invalid/shop');
});

test('a fault in the YAML is shown at its place, and the other steps still preview', async ({ d, page }) => {
  await openFlow(d, written.replace('{path: out.csv}', '{pth: out.csv}'));
  await d.box('shout').click();
  await d.expectRows('After', ['Name'], [['ANN'], ['BO'], ['CY']]);
  await d.tab('Problems').click();
  await expect(page.getByRole('alert').filter({ hasText: 'did you mean "path"' })).toBeVisible();
  await d.tab('YAML').click();
  await expect(page.locator('.cm-lintRange-error')).toHaveText('pth');
  await d.picture('yaml');
  await d.field('YAML').fill('steps: [');
  await d.tab('Canvas').click();
  await expect(page.getByText('This file isn’t valid YAML')).toBeVisible();
  await d.picture('broken');
  await d.button('Undo').click();
  await expect(d.box('shout')).toBeVisible();
});

test('every kind of step in the schema can be added, and has a form', async ({ d, page }) => {
  await openFlow(d);
  await d.box('read').click();
  await d.button('Add step').click();
  const kinds = await page.locator('dialog .kind strong').allTextContents();
  await d.button('Close').click();
  expect(kinds).toEqual(expect.arrayContaining(['Read', 'Groovy', 'Join', 'SQL']));
  for (const kind of kinds) {
    await page.keyboard.press('Control+k');
    await page.keyboard.insertText(kind);
    await page.keyboard.press('Enter');
    await expect(page.locator('.step-editor .tag')).toHaveText(kind);
    await page.getByRole('button', { name: 'Undo' }).dispatchEvent('click');
  }
  await expect(d.button('Save')).toBeDisabled();
});
