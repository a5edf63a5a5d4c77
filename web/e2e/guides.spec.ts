// The task that each vendor's guide teaches, from an empty folder to checked output.

import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './designer';

test('Spectrum: a custom transform in Groovy', async ({ d, page }) => {
  await d.picture('welcome');
  await d.createData('orders.csv', 'Firm,PostalCode,PurchaseDate\nAlder,78701-2210,2013-12-23\nBirch,02134,2013-12-28\n');
  await d.create('flow', 'orders.yaml');
  await d.picture('empty-flow');
  await d.drag('orders.csv');
  await d.expectRows('After', ['Firm'], [['Alder'], ['Birch']]);
  await d.picture('read');
  await d.button('Settings').click();
  await d.addTo('Parameters', 'suffix');
  await d.field('suffix').fill('Ltd');
  await d.picture('settings');
  await d.add('Groovy');

  await d.button('New output field').click();
  await d.answer('Day');
  await d.field('Search fields and functions').fill('dayOfWeek');
  await d.item('Functions', 'dayOfWeek').dblclick();
  await d.field('Search fields and functions').fill('');
  await d.item('Input fields', 'PurchaseDate').dblclick();
  await expect(d.field('Script code')).toHaveText("data['Day'] = dayOfWeek(data['PurchaseDate'])");
  await d.expectRows('After', ['Day'], [['2'], ['7']]);

  await d.field('Script code').press('Control+End');
  await page.keyboard.type("\ndata['Zip'] = Post");
  await expect(page.getByRole('option', { selected: true, name: /PostalCode/ })).toBeVisible();
  await page.getByRole('option', { name: /PostalCode/ }).click();
  await page.keyboard.type('.substrin');
  await expect(page.getByRole('option', { name: /^substring/ })).toBeVisible();
  await d.picture('completion');
  await page.keyboard.type('g(0, ');
  await expect(page.locator('.signature')).toContainText('substring(');
  await page.keyboard.type('5).trimm()');
  await expect(page.locator('.cm-lintRange-error')).toContainText('trimm');
  await d.picture('underline');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Backspace', 'Escape', 'End', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.insertText("data['Firm'] = data['Firm'] + ' ' + ");
  await d.item('Parameters', 'suffix').dblclick();
  await d.field('Script code').press('Control+Home');
  await page.keyboard.insertText("import groovy.transform.Field\n@Field int n = 1\ndata['Number'] = n++\n");
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
  await expect(page.locator('td.changed')).toHaveText(['Alder Ltd', 'Birch Ltd']);

  await d.writeTo('out.csv');
  await d.run();
  expect(d.read('out.csv')).toBe(
    'Firm,PostalCode,PurchaseDate,Number,Day,Zip\nAlder Ltd,78701-2210,2013-12-23,1,2,78701\nBirch Ltd,02134,2013-12-28,2,7,02134\n',
  );
  await expect(page.locator('.react-flow__edge-text')).toHaveText(['2', '2']);
});

test('Kettle: the JavaScript step, with parameters, a start script and a test', async ({ d, page }) => {
  await d.createData(
    'scores.csv',
    'Contestant,Skill,Judge1,Judge2\nOrla Vane,dance,8,9\nQuin Harl,song,5,6\nBri Moss,magic,7,7\nIvo Tarn,mime,9,6\n',
  );
  await d.create('flow', 'average.yaml');
  await d.button('Add the first step').click();
  await d.picture('add-step');
  await page.keyboard.type('read\n');
  await d.field('Path').fill('scores.csv');
  await d.add('JavaScript');
  await d.field('Step name').fill('weigh');
  await page.keyboard.press('Enter');
  await expect(d.box('weigh')).toBeVisible();
  await d.field('Main code').fill('var uSkill = upper(Skill);\nvar average = (Judge1 + Judge2) / 2;\n');
  await d.button('Get variables').click();
  await d.field('Rename 1').fill('Skill');
  await d.field('Replace 1').check();
  await d.field('Type 2').fill('number');
  await d.expectRows(
    'After',
    ['Skill', 'average'],
    [
      ['DANCE', '8.5'],
      ['SONG', '5.5'],
      ['MAGIC', '7'],
      ['MIME', '7.5'],
    ],
  );

  await d.button('Test script').click();
  await d.field('Judge1 1').fill('10');
  await d.button('Repeat').click();
  await d.expectRows('Result', ['average'], Array<string[]>(5).fill(['9.5']));
  await d.button('Generate').click();
  await d.expectRows('Result', ['Skill'], [['CEDAR'], ['DOGWOOD ELM'], ['FIR'], ["O'HAZEL"], ['IVY-JUNIPER']]);
  await d.picture('test-script');
  await d.field('Name of the case').fill('averages the judges');
  await d.button('Save as test').click();
  await expect(page.getByText('Added the case to average.test.yaml')).toBeVisible();
  await d.button('Save as test').click();
  await expect.poll(() => d.read('average.test.yaml')).toContain('averages the judges-2');
  await d.button('Done').click();
  await d.open('average.test.yaml');
  await d.button('Run tests').click();
  await expect(page.getByText('2 of 2 cases passed')).toBeVisible();
  await d.picture('test-file');
  d.rowsmith('test');

  await d.open('average.yaml');
  await d.menu('Menu', 'Save as');
  await d.answer('finalists.yaml');
  await expect(d.tab(' ?finalists.yaml')).toHaveAttribute('aria-selected', 'true');
  await d.addTo('Parameters', 'WEIGHT1', 'WEIGHT2');
  await d.field('WEIGHT1').fill('0.5');
  await d.field('WEIGHT2').fill('0.5');
  await d.box('weigh').click();
  await d.button('New script').click();
  await d.answer('Weights');
  await d
    .field('Weights code')
    .fill(
      "w1 = str2num(getVariable('WEIGHT1', 0));\nw2 = str2num(getVariable('WEIGHT2', 0));\nwriteToLog('Reading the weights');",
    );
  await d.menu('Script options', 'Make it the start script');
  await expect(d.field('Start code')).toContainText('Reading the weights');
  await d.tab('End').click();
  await d.field('End code').fill("writeToLog('Finished');");
  await d.tab('Main').click();
  await d.field('Main code').fill(`var uSkill = upper(Skill);
var average = w1 * Judge1 + w2 * Judge2;
writeToLog('row ' + getProcessCount('r') + ': ' + num2str(average));

// Only the best go on to the final.
if (average >= 7) trans_Status = CONTINUE_TRANSFORMATION;
else trans_Status = `);
  await d.button(/^Constants/).click();
  await d.item('Constants', 'SKIP_TRANSFORMATION').dblclick();
  await d.expectRows('After', ['Contestant'], [['Orla Vane'], ['Bri Moss'], ['Ivo Tarn']]);

  await d.button('Parameters').click();
  await d.field('WEIGHT1').fill('0.25');
  await d.field('WEIGHT2').fill('0.75');
  await d.picture('parameters');
  await d.button('Done').click();
  await d.expectRows('After', ['average'], [['8.75'], ['7']]);
  await d.tab('Log').click();
  await expect(page.getByRole('log')).toContainText(/Reading the weights.*row 1: 8.75.*row 4: 6.75.*Finished/);

  await d.writeTo('finalists.csv');
  await d.run();
  await d.picture('counts');
  expect(d.read('finalists.csv')).toBe(
    'Contestant,Skill,Judge1,Judge2,average\nOrla Vane,DANCE,8,9,8.75\nBri Moss,MAGIC,7,7,7\n',
  );
  await d.box('weigh').click();
  await d.tab('Preview').click();
  await expect(page.locator('td.changed')).toHaveCount(2);
  await d.picture('designer');

  await d.field('Compatibility mode').check();
  await d.field('Main code').fill('var uSkill = Skill.getString().toUpperCase();\nvar average = Judge1.getInteger();');
  await d.expectRows(
    'After',
    ['Skill', 'average'],
    [
      ['DANCE', '8'],
      ['SONG', '5'],
      ['MAGIC', '7'],
      ['MIME', '9'],
    ],
  );
});

test('Kettle: a field picked out of lines of text', async ({ d }) => {
  await d.createData('listings.txt', 'Property Code: MCX-011\nStatus: Active\n');
  await d.create('flow', 'listings.yaml');
  await d.drag('listings.txt');
  await d.button(/^More options/).click();
  await d.field('Format').fill('csv');
  await d.field('Header').uncheck();
  await d.addTo('Columns', 'text');
  await d.picture('more-options');
  await d.add('JavaScript');
  await d
    .field('Main code')
    .fill("var code = null;\nat = indexOf(text, 'Property Code:');\nif (at >= 0) code = trim(substr(text, at + 15));");
  await d.button('Get variables').click();
  await d.expectRows(
    'After',
    ['text', 'code'],
    [
      ['Property Code: MCX-011', 'MCX-011'],
      ['Status: Active', 'null'],
    ],
  );
});

test('DataMigrator: functions, a flow over SQLite with an SQL step, and a job', async ({ d, page }) => {
  await d.create('function file', 'dmfns.fex');
  await d.button('New function').click();
  await d.field('Function name').fill('DMPROPER');
  await d.button('Add parameter').click();
  const fill = async (values: Record<string, string>) => {
    for (const [name, value] of Object.entries(values)) await d.field(name).fill(value);
  };
  await fill({
    'parameter 1 name': 'LASTNAME',
    'parameter 1 format': 'A17',
    'parameter 2 name': 'FIRSTNAME',
    'parameter 2 format': 'A14',
  });
  await fill({
    'Result format': 'A34V',
    'Result expression': "LCWORD(17, LASTNAME, 'A17') || (', ' | LCWORD(14, FIRSTNAME, 'A14'))",
  });
  await d.button('Add').click();
  await d.button('New function').click();
  await d.button('Add define').click();
  await fill({
    'Function name': 'DMDATFMT',
    'parameter 1 name': 'INDATE',
    'parameter 1 format': 'YYMD',
    'parameter 1 default': '&YYMD',
  });
  await fill({
    'define 1 name': 'CONVDATE',
    'define 1 format': 'A8',
    'define 1 expression': "DATECVT(INDATE, 'YYMD', 'A8YYMD')",
  });
  await fill({ 'Result format': 'A11', 'Result expression': "CHGDAT('YYMD', 'YYMTD', CONVDATE, 'A11')" });
  await d.picture('new-function');
  await d.button('Add').click();
  await expect(page.getByText('It defines 2 functions')).toBeVisible();
  await d.button('Test function').click();
  await page.getByRole('dialog').getByRole('combobox').selectOption({ index: 1 });
  await d.button('Test').click();
  await expect(page.getByLabel('Result')).toHaveText(/^\d{4}-[A-Z]{3}-\d\d$/);
  await d.picture('test-function');
  await d.button('Close').click();
  await d.save();

  await d.createData(
    'dmhr.csv',
    'LNAME,FNAME,START_DATE,END_DATE\nQUILLMOSS,ALDER,2009-07-04,2016-02-29\nOXBARROW,bri,2014-11-17,\n',
  );
  await d.create('flow', 'load.yaml');
  await d.drag('dmhr.csv');
  await d.addTo('Types', 'START_DATE', 'END_DATE');
  await fill({ START_DATE: 'date', END_DATE: 'date' });
  const toTable = async (table: string) => {
    await d.add('Write');
    await d.tab('Database').click();
    await fill({ Database: 'sqlite:hr.db', Table: table });
    await d.field('Mode').selectOption('replace');
  };
  await toTable('DMHR');
  await d.picture('database');
  await d.run();

  await d.create('flow', 'dmxreuse.yaml');
  await d.addTo('Function files', 'dmfns.fex');
  await d.drag('hr.db');
  await d.field('Table').fill('DMHR');
  await d.add('FOCUS');
  for (const [column, format, name, ...args] of [
    ['PROPERNAME', 'A30', 'DMPROPER', 'LNAME', 'FNAME'],
    ['START', 'A12', 'DMDATFMT', 'START_DATE'],
    ['ENDDATE', 'A12', 'DMDATFMT', 'END_DATE'],
  ] as const) {
    await d.button('New field').click();
    await fill({ Column: column, Format: format });
    await d.field('Allow missing data').setChecked(column === 'ENDDATE');
    await d.button('Add').click();
    await d.item('User functions: dmfns.fex', name).click();
    await d.button('Assistant').click();
    for (const [i, value] of args.entries()) await page.getByRole('dialog').locator('input').nth(i).fill(value);
    if (column === 'PROPERNAME') await d.picture('assistant');
    await d.button('Insert').click();
  }
  const columns = ['PROPERNAME', 'START', 'ENDDATE'];
  const rows = [
    ['Quillmoss, Alder', '2009-JUL-04', '2016-FEB-29'],
    ['Oxbarrow, Bri', '2014-NOV-17', 'null'],
  ];
  await d.expectRows('After', columns, rows);
  await d.picture('focus');

  await d.add('SQL');
  await expect(d.item('Input fields', 'ENDDATE')).toBeVisible();
  await d.button('Select columns').click();
  for (const column of columns) await d.field(column).check();
  await d.button('Replace the query').click();
  await d.picture('sql');
  await d.button('Test SQL').click();
  await d.expectRows('Result', columns, rows);
  await d.button('Close').click();
  await toTable('EMPDATES');
  await d.save();

  await d.create('job', 'nightly.yaml');
  await d.drag('load.yaml');
  await d.drag('dmxreuse.yaml');
  await d.add('Log');
  await d.field('Log').fill('The dates were not loaded');
  await d.button('Disconnect dmxreuse').click();
  await d.field('On failure of').selectOption('dmxreuse');
  await d.run();
  await d.expectRows(
    'Tasks',
    ['Task', 'State'],
    [
      ['load', 'succeeded'],
      ['dmxreuse', 'succeeded'],
      ['log', 'skipped'],
    ],
  );
  await d.picture('job');

  await d.box('dmxreuse').click();
  await d.button('Open').click();
  await d.box('write').click();
  await d.button('Sample data').click();
  await d.expectRows('Sample', columns, rows);
  await d.picture('sample');
  await d.button('Close').click();
  await d.open('hr.db');
  await page.getByRole('combobox', { name: 'Table' }).selectOption('EMPDATES');
  await d.expectRows('Sample', columns, rows);
});

test('PhixFlow: one record split into many', async ({ d }) => {
  await d.createData('orders.csv', 'CustomerName,Product\nOrla,"Kite, Rope, Anvil"\nQuin,Rope\n');
  await d.create('flow', 'split.yaml');
  await d.drag('orders.csv');
  await d.add('PhixScript');
  await d.field('Multiplier code').fill(`do(
  $pairs = [],
  // One pair for each product of each record
  forEach($order, in,
    forEach($product, split($order.Product, ","),
      addElement($pairs, [$order.CustomerName, $product])
    )
  ),
  $pairs
)`);
  await d.addTo('Attributes', 'Customer', 'Product');
  await d.field('Customer').fill('_outputMultiplier[1]');
  await d.tab('Product').click();
  await d.field('Product code').fill('_outputMultiplier[2]');
  await d.expectRows(
    'After',
    ['Customer', 'Product'],
    [
      ['Orla', 'Kite'],
      ['Orla', 'Rope'],
      ['Orla', 'Anvil'],
      ['Quin', 'Rope'],
    ],
  );
  await d.tab('Multiplier').click();
  await d.picture('phixscript');
  await d.menu('Script options', 'Keep in a file');
  await d.answer('split.phix');
  await expect(d.page.getByRole('treeitem', { name: 'split.phix' })).toBeVisible();
  await d.writeTo('products.csv');
  await d.run();
  expect(d.read('products.csv')).toBe('Customer,Product\nOrla,Kite\nOrla,Rope\nOrla,Anvil\nQuin,Rope\n');
  expect(d.read('split.yaml')).toContain('file: split.phix');
});

const rotate = `package plugins.transform;

import java.util.*;

public class Mirror extends com.solusi247.function.TransformationFunction247 {
    public List<Comparable> call(List<Comparable> values) {
        List<Comparable> mirrored = new ArrayList<>();
        for (Comparable value : values) mirrored.add(new StringBuilder(value.toString()).reverse() + getParameter());
        return mirrored;
    }
}
`;

test('HGrid247: a UDF compiled against the SDK, and added as a jar', async ({ d, page }, info) => {
  await d.createData('words.csv', 'City,Kind\nJakarta,Data\n');
  await d.create('flow', 'mirror.yaml');
  await d.drag('words.csv');
  await d.add('Plug-in');
  await d.button('Write the SDK jar').click();
  await expect(page.getByText('Wrote lib/rowsmith-udf.jar')).toBeVisible();

  const cwd = info.outputPath('java');
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'Mirror.java'), rotate);
  execFileSync('javac', ['-nowarn', '-cp', join(d.folder, 'lib/rowsmith-udf.jar'), '-d', 'classes', 'Mirror.java'], {
    cwd,
    stdio: 'pipe',
  });
  execFileSync('jar', ['cf', 'Mirror.jar', '-C', 'classes', '.'], { cwd });
  const chooser = page.waitForEvent('filechooser');
  await d.button('Add a jar').click();
  await (await chooser).setFiles(join(cwd, 'Mirror.jar'));

  await expect(page.locator('datalist option[value="plugins.transform.Mirror"]')).toHaveCount(1);
  await d.field('Class').fill('plugins.transform.Mirror');
  await d.field('Parameter').fill('!');
  await d.addTo('Input', 'City', 'Kind');
  await d.addTo('Output', 'City', 'Backwards');
  await d.expectRows('After', ['City', 'Backwards'], [['atrakaJ!', 'ataD!']]);
  await d.picture('udf');
  await d.writeTo('mirrored.csv');
  await d.run();
  expect(d.read('mirrored.csv')).toBe('City,Kind,Backwards\natrakaJ!,Data,ataD!\n');
});
