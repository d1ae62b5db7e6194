// Addresses on loopback by which a test's browser reaches the server. Any NAME.test is 127.0.0.1.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";

export async function listenOnFreePort(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** Passes connections on to the server, until the laptop is said to have lost this address. */
export class LaptopAddress {
  url = "";
  /** While this is set, requests arrive and their replies do not. */
  losesReplies = false;

  private readonly sockets = new Set<Socket>();
  private readonly listener = createServer();

  static async open(name: string, server: string): Promise<LaptopAddress> {
    const address = new LaptopAddress();
    address.listener.on("connection", (phone) => address.relay(phone, new URL(server)));
    address.url = `http://${name}.test:${await listenOnFreePort(address.listener)}`;
    return address;
  }

  lose(): void {
    this.listener.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private relay(phone: Socket, { port, hostname }: URL): void {
    const laptop = connect(Number(port), hostname);
    phone.pipe(laptop);
    laptop.on("data", (bytes) => this.losesReplies || phone.write(bytes));
    laptop.on("close", () => phone.end());
    phone.on("close", () => laptop.destroy());
    for (const socket of [phone, laptop]) this.sockets.add(socket.on("error", () => undefined));
  }
}
