// The bearer token with which this browser is signed in.
import { forget, recall, remember } from "./storage";
import { Watched } from "./watched";

export const token = new Watched(recall("token", ""));

export function signIn(secret: string): void {
  remember("token", secret);
  token.set(secret);
}

export function signOut(): void {
  forget("token");
  token.set("");
}
