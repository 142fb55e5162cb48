import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';

/** OpenAPI as a page at `/docs`, and as JSON at `/docs-json`. */
export function serveApiDocs(app: INestApplication): void {
  const config = new DocumentBuilder()
    .setTitle('World Interface')
    .setDescription(
      'A command-line operating system for LLM agents. Routes under `/v1` also answer without it.',
    )
    .addBearerAuth({ type: 'http', scheme: 'bearer' }, 'agent')
    .addBearerAuth({ type: 'http', scheme: 'bearer' }, 'admin')
    .build();
  const describe = (): OpenAPIObject => {
    const document = SwaggerModule.createDocument(app, config, { autoTagControllers: false });
    const paths = Object.entries(document.paths).filter(([path]) => !(`/v1${path}` in document.paths));
    return { ...document, paths: Object.fromEntries(paths) };
  };
  SwaggerModule.setup('docs', app, describe, { customSiteTitle: 'World Interface API' });
}
