export * from './mcp.environment';
