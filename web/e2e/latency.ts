// Measures the time from the last key to the previewed rows being drawn: npm run latency.

import { expect, test } from './designer';

const steps = {
  Groovy: `groovy: {code: "data['Out'] = data['Name'].length() + 1"}`,
  JavaScript: 'javascript: {code: "var Out = Name.length + 1", fields: [{name: Out}]}',
  FOCUS: 'focus: {code: "Out/I18 = POSITION(\'n\', Name) + 1 + 1;"}',
  PhixScript: 'phixscript: {attributes: {Out: "stringLength(in.Name) + 1"}}',
};

for (const [language, step] of Object.entries(steps)) {
  test(language, async ({ d, page }) => {
    const columns = Array.from({ length: 12 }, (_, i) => `Column${i}`).join();
    d.write('in.csv', `Name,${columns}\n` + `Ann,${columns}\n`.repeat(1_500_000));
    d.write(
      `${language}.yaml`,
      `version: 1\nsteps:\n  - read: {path: in.csv}\n  - name: it\n    ${step}\n  - write: {path: out.csv}\n`,
    );
    await d.open(`${language}.yaml`);
    await d.box('it').click();
    if (language === 'PhixScript') await d.tab('Out').click();
    await expect(page.locator('td.added').first()).toHaveText('4');
    await page.locator('.cm-content').press('End');
    if (language === 'FOCUS') await page.keyboard.press('ArrowLeft');
    const times: number[] = [];
    for (let i = 0; i < 11; i++) {
      await page.waitForTimeout(300);
      const timing = await page.evaluateHandle(() => {
        const cell = () => document.querySelector('td.added')?.textContent;
        const old = cell();
        const time = new Promise<number>((resolve) => {
          const watch = ({ timeStamp }: Event) => {
            const look = () =>
              cell() === old ? requestAnimationFrame(look) : setTimeout(() => resolve(performance.now() - timeStamp));
            look();
          };
          window.addEventListener('keydown', watch, { once: true, capture: true });
        });
        return { time };
      });
      await page.keyboard.press(i % 2 === 0 ? '7' : 'Backspace');
      times.push(Math.round(await timing.evaluate(({ time }) => time)));
    }
    times.sort((a, b) => a - b);
    console.log(`${language}: median ${times[5]} ms, longest ${times.at(-1)} ms`);
  });
}
