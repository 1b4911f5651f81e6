export interface User {
  id: string
  /** Lower case, and unique. */
  email: string
  admin: boolean
  suspended: boolean
  createdAt: number
}

export type UserChange = Partial<Pick<User, 'admin' | 'suspended'>>

export interface UserStore {
  /** False when the email is taken. */
  insert(user: User): Promise<boolean>
  get(id: string): Promise<User | undefined>
  getByEmail(email: string): Promise<User | undefined>
  /** Oldest first. */
  list(): Promise<User[]>
  isEmpty(): Promise<boolean>
  update(id: string, change: UserChange): Promise<boolean>
  /** Takes with it all that the user stored. */
  delete(id: string): Promise<boolean>
}
