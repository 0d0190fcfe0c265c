/** Every route of the API. The router, the pages' client and the reference all come from this. */
import { accountRoutes, helpRoutes, teachingRoutes } from './instructor-routes';
import { attemptRoutes, dataRoutes, lessonRoutes, memberRoutes, workbenchRoutes } from './learner-routes';

export const routes = {
  ...lessonRoutes,
  ...attemptRoutes,
  ...workbenchRoutes,
  ...dataRoutes,
  ...memberRoutes,
  ...accountRoutes,
  ...teachingRoutes,
  ...helpRoutes,
};

export type Routes = typeof routes;
/** A method and a path, such as `POST /attempts/:id/hint`. A WebSocket's method is `SOCKET`. */
export type RouteKey = keyof Routes;
