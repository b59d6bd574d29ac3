import { issuerMetadata } from "@/lib/auth/assistants/metadata";
import { runningPlatform } from "@/lib/platform/context";

export const dynamic = "force-dynamic";

export const GET = () => Response.json(issuerMetadata(runningPlatform()));
