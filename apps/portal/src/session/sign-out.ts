import { useMutation } from '@tanstack/react-query'
import { navigate } from 'wouter/use-browser-location'
import { api } from '../api/client.ts'
import { proof } from './storage.ts'

/** With `comeBack`, whoever signs in next continues on this page. */
export const useSignOut = ({ comeBack }: { comeBack?: boolean }) =>
  useMutation({
    async mutationFn() {
      await api.session.$delete()
      proof.clear()
      if (!comeBack) navigate('/login')
    },
  })
