// Starts `rowsmith serve` on an empty folder for each test, and drives the page as a user would.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { test as base, expect, type Page } from '@playwright/test';

export { expect };

/** The program under test. It needs the sql step, and so cgo. */
const program = resolve(process.env.ROWSMITH ?? '../rowsmith');

export const secret = 'correct-horse-battery';

export class Designer {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  read = (path: string) => readFileSync(join(this.folder, path), 'utf8');
  rowsmith = (...args: string[]) => execFileSync(program, args, { cwd: this.folder, encoding: 'utf8', stdio: 'pipe' });
  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  field = (name: string) => this.page.locator('input, select, .cm-content').and(this.page.getByLabel(name, { exact: true }));
  tab = (name: string) => this.page.getByRole('tab', { name: new RegExp(`^${name}`) });
  box = (name: string) => this.page.getByLabel(new RegExp(`^(Step|Task) ${name}$`));
  item = (group: string, name: string) =>
    this.page.getByRole('region', { name: group }).getByRole('button', { name, exact: true });

  /** Writes a file behind the page's back. */
  write(path: string, text: string) {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  async menu(button: string, item: string) {
    await this.button(button).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  /** Types into the input that has the focus in a dialog, and accepts it. */
  async answer(text: string) {
    await this.page.getByRole('dialog').last().getByRole('textbox').fill(text);
    await this.page.keyboard.press('Enter');
  }

  async create(what: string, name: string) {
    await this.menu('New', `New ${what}`);
    await this.answer(name);
    await expect(this.tab(` ?${name}`)).toHaveAttribute('aria-selected', 'true');
  }

  async createData(name: string, text: string) {
    await this.create('data file', name);
    await this.field('Text').fill(text);
    await this.save();
  }

  async open(path: string) {
    await this.page.evaluate(() => window.dispatchEvent(new Event('focus')));
    await this.page.getByRole('treeitem', { name: path, exact: true }).click();
  }

  async save() {
    await this.page.keyboard.press('Control+s');
    await expect(this.button('Save')).toBeDisabled();
  }

  async add(kind: string) {
    await this.button(/^Add (step|task)$/).click();
    await this.page.getByRole('dialog').getByRole('button', { name: kind, exact: true }).click();
    await expect(this.page.locator('.editing :focus')).toHaveCount(1);
  }

  /** Drags a file from the tree to the canvas. */
  drag = (path: string) =>
    this.page
      .getByRole('treeitem', { name: path, exact: true })
      .dragTo(this.page.locator('.canvas'), { targetPosition: { x: 20, y: 20 } });

  async addTo(list: string, ...names: string[]) {
    for (const name of names) {
      await this.field(`Add to ${list}`).fill(name);
      await this.page.keyboard.press('Enter');
    }
  }

  async writeTo(path: string) {
    await this.add('Write');
    await this.field('Path').fill(path);
  }

  async run(ending = 'Succeeded') {
    await this.button('Run').click();
    await expect(this.page.getByRole('status', { name: 'Run' })).toContainText(ending);
  }

  /** Waits until some columns of a table on the page hold these rows. */
  async expectRows(table: string, columns: string[], rows: string[][]) {
    const shown = () =>
      this.page.getByRole('table', { name: table, exact: true }).evaluate((element: HTMLTableElement, wanted) => {
        const [head, ...body] = [...element.rows].map((row) => [...row.cells]);
        const names = head?.map((cell) => cell.querySelector('span')?.textContent) ?? [];
        return body
          .filter((cells) => cells.length === names.length)
          .map((cells) => wanted.map((name) => cells[names.indexOf(name)]?.textContent));
      }, columns);
    await expect.poll(shown).toEqual(rows);
  }

  /** Saves a picture of the page in each theme, if SCREENSHOTS names a folder. */
  async picture(name: string) {
    const folder = process.env.SCREENSHOTS;
    for (const theme of folder ? ['dark', 'light'] : []) {
      await this.page.evaluate((chosen) => void (document.documentElement.dataset.theme = chosen), theme);
      await this.page.locator('.toast').evaluate((toast: HTMLElement) => toast.hidePopover());
      await this.page.screenshot({ path: join(folder ?? '', `${name}-${theme}.png`) });
    }
  }
}

/** A refusal is an answer like any other, and Chromium itself adds a style attribute when typing joins two lines. */
const expected = /^Failed to load resource|do not apply to event handlers, style attributes/;

export const test = base.extend<{ d: Designer }>({
  d: async ({ page }, use) => {
    const parent = mkdtempSync(join(tmpdir(), 'designer-'));
    const folder = join(parent, 'project');
    mkdirSync(folder);
    const server = spawn(program, ['serve', folder], {
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { ...process.env, API_KEY: secret },
    });
    const [address] = (await once(createInterface(server.stdout), 'line')) as [string];
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (line) => line.type() === 'error' && !expected.test(line.text()) && errors.push(line.text()));
    await page.goto(address);
    await use(new Designer(page, folder));
    await page.close();
    server.kill();
    await once(server, 'exit');
    rmSync(parent, { recursive: true });
    expect(errors).toEqual([]);
  },
});
