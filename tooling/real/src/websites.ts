import { createEyes, type Person } from './person.ts'
import { press, startWorld } from './world.ts'

type Work = (person: Person) => Promise<void>

/** A workbench whose owner adds websites and records jobs, in the portal alone. */
export async function startWebsiteWorld(settings = {}) {
  const eyes = await createEyes()
  const world = await startWorld(undefined, { ...settings, ...eyes.env })
  const { page } = world

  return {
    ...world,

    /** The three steps, and the login between the second and the third. */
    async addSite(site: { name: string; url: string; seed?: string }, logIn: Work) {
      await page.goto('/integrations')
      await press(page, 'Add integration')
      await page.getByLabel('Address', { exact: true }).fill(site.url)
      await page.keyboard.press('Enter')

      const add = page.getByRole('button', { name: 'Add and log in' })
      const choice = page.getByText('Its website', { exact: true })
      await add.or(choice).first().waitFor()
      if (await choice.isVisible()) await choice.click()
      await page.getByLabel('Name', { exact: true }).fill(site.name)
      await add.click()

      const keep = page.getByRole('button', { name: 'Keep the password and test the login' })
      await eyes.atLiveView(page, async (person) => {
        await logIn(person)
        await keep.waitFor()
      })
      if (site.seed) await page.getByRole('dialog').getByLabel('Authenticator seed').fill(site.seed)
      await keep.click()
      await page.getByText('The login works').waitFor()
    },

    /** Does a job once, and saves the first draft that it gives. */
    async recordTool(site: string, toolName: string, job: Work) {
      await page.goto(`/integrations/${site}`)
      await press(page, 'Record a job')
      await eyes.atLiveView(page, job)
      await press(page, 'Stop')
      const draft = page.getByRole('list', { name: 'Drafts' }).locator('> li').first()
      await draft.getByLabel('Tool name').fill(toolName)
      await draft.getByRole('button', { name: 'Save', exact: true }).click()
      await page.getByRole('button', { name: `Edit ${site}__${toolName}` }).waitFor()
    },

    async close() {
      await world.close()
      eyes.close()
    },
  }
}

export async function logInToGitea({ sees, click, fill, press }: Person, user: Login) {
  await click(sees.getByRole('link', { name: 'Sign In' }))
  await fill(sees.getByLabel('Username or Email Address'), user.name)
  await fill(sees.getByLabel('Password', { exact: true }), user.password)
  await press('Enter')
}

export async function fileGiteaIssue({ sees, goto, click, fill }: Person, repository: string) {
  await goto(`${repository}/issues/new`)
  await fill(sees.getByPlaceholder('Title'), 'The first title')
  await fill(sees.getByPlaceholder('Leave a comment'), 'The first text')
  await click(sees.getByRole('button', { name: 'Create Issue' }))
  await sees.waitForURL(/issues\/\d+/)
}

export async function logInToDokuWiki({ sees, fill, press }: Person, user: Login) {
  await fill(sees.getByLabel('Username'), user.name)
  await fill(sees.getByLabel('Password'), user.password)
  await press('Enter')
}

export async function writeWikiPage({ sees, goto, click, fill }: Person, wiki: string) {
  await goto(`${wiki}/doku.php?id=minutes`)
  await click(sees.getByRole('link', { name: 'Create this page' }))
  await fill(sees.locator('textarea'), 'The first text')
  await click(sees.getByRole('button', { name: 'Save' }))
  await sees.getByRole('link', { name: 'Edit this page' }).waitFor()
}

interface Login {
  name: string
  password: string
}
