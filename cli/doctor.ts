import { UserError } from "#lib/platform/errors/user-error";
import { diagnoseServers } from "#lib/platform/model/diagnose-servers";

export async function runDoctor({ json }: { json?: boolean }): Promise<void> {
  const reports = await diagnoseServers("en");
  if (!reports.length) throw new UserError("noModel");
  for (const report of reports) {
    const lines = report.checks.map(
      ({ check, status, message, fix }) =>
        `  ${status.padEnd(5)}${check.padEnd(11)}${message}${fix ? `\n${" ".repeat(18)}Start the server with: ${fix}` : ""}`,
    );
    console.log(json ? JSON.stringify(report) : [report.url, ...lines].join("\n"));
  }
  if (reports.some(({ checks }) => checks.some(({ status }) => status === "fail"))) process.exitCode = 1;
}
